package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the comparison on which the other tests of JSON rest. */
class JsonShapeIT {
    private final ObjectMapper json =
            JsonMapper.builder().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'a':1}              | {'b':1}                 | .a is missing
        {'a':null}           | {}                      | .a is missing
        {'a':1}              | {'a':'1'}               | .a was [NUMBER], and is [STRING]
        {'a':{'b':1}}        | {'a':null}              | .a was [OBJECT], and is null or empty
        {'a':[{'b':1}]}      | {'a':[{'b':1},{'c':1}]} | .a[].b is missing
        {'a':[{'b':1}]}      | {'a':[]}                | .a[] was [OBJECT], and is null or empty
        {'a':['x']}          | {'a':[{'text':'x'}]}    | .a[] was [STRING], and is [OBJECT]
        {'outcome':'ok'}     | {'outcome':'done'}      | .outcome is no longer "ok"
        """)
    void lostFieldTypeOrKeywordIsABreak(String released, String current, String expected) throws Exception {
        assertThat(JsonShape.breaks(json.readTree(released), json.readTree(current)))
                .containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'a':1,'b':'x'}            | {'c':true,'b':'y','a':2.5}
        {'a':null}                 | {'a':'known'}
        {'a':[{'b':1},{'c':'x'}]}  | {'a':[{'c':'y'},{'b':null},{'b':2}]}
        {'warnings':['x']}         | {'warnings':[]}
        """)
    void newFieldsOtherValuesAndOtherOrderAreNoBreak(String released, String current) throws Exception {
        assertThat(JsonShape.breaks(json.readTree(released), json.readTree(current)))
                .isEmpty();
    }
}
