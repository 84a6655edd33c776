package pibmo.recall.agent.root;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Random;

/**
 * Makes and checks the name of a machine's subtree. It is a folder name on every system that the subtree may travel to.
 */
public final class MachineName {
    public static final String REQUIREMENT =
            "must be 1 to 64 ASCII letters, digits, '.', '_' or '-', with a letter or digit at each end";

    private static final int LONGEST_HOSTNAME = 40;

    private MachineName() {}

    public static boolean isValid(String name) {
        return name.chars().allMatch(character -> character < 0x80)
                && SourceSetting.NAME.matcher(name.toLowerCase(Locale.ROOT)).matches();
    }

    /** The random part keeps apart two machines of one hostname, and a machine from its own reinstallation. */
    static String make(String hostname) {
        String words = hostname.toLowerCase(Locale.ROOT)
                .replaceAll("\\..*", "")
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        String stem = words.substring(0, Math.min(words.length(), LONGEST_HOSTNAME))
                .strip()
                .replace(' ', '-');
        return (stem.isEmpty() ? "machine" : stem) + "-" + HexFormat.of().toHexDigits((short) new Random().nextInt());
    }

    /** Whether a user means this machine: by its name in any letter case, with or without its random ending. */
    public static boolean isMeantBy(String typed, String machine) {
        int ending = machine.length() - typed.length();
        return machine.regionMatches(true, 0, typed, 0, typed.length())
                && (ending == 0 || (ending == "-1f2e".length() && machine.charAt(typed.length()) == '-'));
    }
}
