package pibmo.recall.host;

/** Keeps text as text between the tags of a plist or a notification. */
public final class Markup {
    private Markup() {}

    public static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
