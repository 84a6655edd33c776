<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to the formatter. These checks are about meaning, names and size. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="400"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="ConstantName"/>
    <module name="CyclomaticComplexity">
      <property name="max" value="14"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodLength">
      <property name="max" value="70"/>
    </module>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="RedundantImport"/>
    <module name="RedundantModifier"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="RegexpSinglelineJava">
      <property name="id" value="accountHome"/>
      <property name="format" value="&quot;user\.home&quot;"/>
      <property name="message" value="user.home ignores HOME. Ask the Host."/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="id" value="printing"/>
      <property name="format" value="System\.(out|err)\b"/>
      <property name="message" value="Only the cli module prints, through its Terminal."/>
    </module>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="id" value="printing"/>
    <property name="files" value="Bench\.java"/>
  </module>
  <!-- The test harness looks the account's home up in order to refuse it. -->
  <module name="SuppressionSingleFilter">
    <property name="id" value="accountHome"/>
    <property name="files" value="ScratchHome(Test)?\.java"/>
  </module>
</module>
