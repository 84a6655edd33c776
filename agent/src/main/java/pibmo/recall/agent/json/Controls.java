package pibmo.recall.agent.json;

/** Recognises the characters that a terminal obeys instead of showing. */
public final class Controls {
    private Controls() {}

    /** Control codes, line separators, and the marks that reverse the direction of text. */
    public static boolean isControl(int codePoint) {
        return Character.isISOControl(codePoint)
                || (codePoint >= 0x2028 && codePoint <= 0x202E)
                || (codePoint >= 0x2066 && codePoint <= 0x2069);
    }
}
