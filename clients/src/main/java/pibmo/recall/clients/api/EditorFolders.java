package pibmo.recall.clients.api;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;

/** Finds the {@code User} folders of VS Code and of the editors that are built on it. */
public final class EditorFolders {
    private EditorFolders() {}

    /**
     * Where an editor may have its folder, this system's own place first, since a restore goes there.
     *
     * @param editor the name of its folder, such as {@code Code}
     */
    public static List<String> of(String editor, Host host) {
        // A scheduler has no XDG_CONFIG_HOME, so the default counts too.
        List<String> homes = new ArrayList<>(List.of("~/.config"));
        host.configHome().map(host::abbreviate).ifPresent(homes::add);
        homes.add(host.platform() == Platform.MACOS ? 0 : homes.size(), "~/Library/Application Support");
        host.variable("VSCODE_APPDATA").map(host::path).map(host::abbreviate).ifPresent(homes::add);
        return homes.stream()
                .distinct()
                .map(home -> home + "/" + editor + "/User")
                .toList();
    }

    /** Those of all editions of VS Code, also of a portable one and of its server, by the names for their sources. */
    public static Map<String, List<String>> ofVsCode(Host host) {
        Map<String, List<String>> editions = new LinkedHashMap<>();
        editions.put("vscode", of("Code", host));
        editions.put("vscode-insiders", of("Code - Insiders", host));
        editions.put("vscodium", of("VSCodium", host));
        editions.put("vscode-server", List.of("~/.vscode-server/data/User"));
        host.variable("VSCODE_PORTABLE")
                .ifPresent(folder -> editions.put("vscode-portable", List.of(host.path(folder) + "/user-data/User")));
        return editions;
    }
}
