package pibmo.recall.agent.source;

import java.util.List;

/**
 * What lies where in one kind of source folder.
 *
 * @param id names the layout in the list of rules
 * @param ownRules those beyond the rules that all layouts share
 * @param transcriptFolders the folders in which names are projects' or conversations', whatever they look like
 * @param followedLinks the folders that people move to another disk and link to
 */
public record SourceLayout(String id, List<Rule> ownRules, List<String> transcriptFolders, List<String> followedLinks) {
    /** The built-in rules: the layout's own, then those that all share. */
    public List<Rule> rules() {
        return Rule.table(ownRules, CommonRules.TABLE);
    }
}
