package pibmo.recall.agent.root;

import java.io.File;
import java.util.Objects;

/** Reads this program's version, from its jar. */
public final class Release {
    public static final String VERSION =
            Objects.requireNonNullElse(Release.class.getPackage().getImplementationVersion(), "unpackaged");

    private Release() {}

    /** Differs for any other build, also of the same version. It goes by the times of the files beside the main jar. */
    public static String build() {
        String main = System.getProperty("java.class.path", "");
        File[] jars = new File(main.substring(0, main.lastIndexOf('/') + 1)).listFiles();
        long times = 0;
        for (File jar : jars == null ? new File[0] : jars) {
            times += jar.lastModified();
        }
        return main + " " + times;
    }
}
