package pibmo.recall.rootcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.host.Mount;
import pibmo.recall.host.Platform;

class GuardTest {
    private final Machine linux = new Machine(Platform.LINUX);
    private final Machine wsl = new Machine(Platform.WSL);
    private final Machine mac = new Machine(Platform.MACOS);

    GuardTest() throws IOException {}

    @ParameterizedTest
    @CsvSource({
        "Dropbox, dropbox",
        "Dropbox (Work), dropbox",
        "OneDrive - Contoso, onedrive",
        "Google Drive, googledrive",
        "GOOGLEDRIVE-me, googledrive",
        "iCloud Drive, icloud"
    })
    void cloudNameIsRefusedInAnyCaseAndSpacing(String name, String word) {
        assertThat(linux.examine("~/" + name + "/not/yet").describe())
                .isEqualTo("cloud-or-remote: path component '" + name + "' looks cloud-synced (" + word + ")");
    }

    @Test
    void multicloudIsNotICloud() {
        assertThat(linux.examine("~/MultiCloud/recall").describe()).isEqualTo("local");
    }

    @Test
    void linksAreResolvedFirstEvenWhenTheirTargetDoesNotExist() throws IOException {
        linux.link("~/data", "hop/archive").link("~/hop", "/home/dev/Dropbox");
        linux.folder("~/OneDrive").link("~/OneDrive/out", "../plain");

        assertThat(linux.examine("~/data/recall").resolved()).hasToString("/home/dev/Dropbox/archive/recall");
        assertThat(linux.examine("~/data/recall").isLocal()).isFalse();
        assertThat(linux.examine("~/OneDrive/out/recall").describe()).isEqualTo("local");
    }

    @Test
    void dotDotAfterALinkMeansTheTargetsParent() throws IOException {
        linux.folder("~/Dropbox/inner").link("~/short", "Dropbox/inner");

        assertThat(linux.examine("~/short/../recall").resolved()).hasToString("/home/dev/Dropbox/recall");
    }

    @Test
    @Timeout(4)
    void linkLoopEnds() throws IOException {
        linux.link("~/a", "b").link("~/b", "a");

        assertThat(linux.examine("~/a/recall").resolved()).hasToString("/home/dev/a/recall");
    }

    @ParameterizedTest
    @CsvSource({
        ".dropbox, Dropbox",
        ".dropbox.cache/x, Dropbox",
        ".849C9593-D756-4E56-8D6E-42412F2A707B, OneDrive",
        ".tmp.driveupload/x, Google Drive",
        ".sync_0a1b2c.db, Nextcloud",
        "._sync_0a1b2c.db, Nextcloud",
        ".debris/x, MEGA",
        ".stfolder/x, Syncthing",
        ".sync/IgnoreList, Resilio",
        ".insync-trash/x, Insync"
    })
    void markerInAnAncestorNamesItsClient(String marker, String client) throws IOException {
        linux.file("~/shared/" + marker, "");

        assertThat(linux.examine("~/shared/deep/recall").describe())
                .contains("/home/dev/shared is synced by " + client);
        assertThat(linux.examine("~/shared").isLocal()).isFalse();
        assertThat(linux.examine("~/shared-not/recall").isLocal()).isTrue();
    }

    @Test
    void dropboxSettingsMarkOnlyTheFoldersThatTheyList() throws IOException {
        linux.file("~/.dropbox/info.json", "{\"persönlich\": {\"path\": \"/data/box\", \"host\": 1}, \"cut");

        assertThat(linux.examine("~/.local/share/pibmo/recall").describe()).isEqualTo("local");
        assertThat(linux.examine("/data/box/recall").describe()).contains("info.json lists it");
    }

    @ParameterizedTest
    @CsvSource({
        "nfs4, nas:/export, network mount",
        "cifs, //nas/share, network mount",
        "fuse.sshfs, me@host:/srv, network mount",
        "fuse, sshfs#me@host:, network mount",
        "fuse, https://dav.example/files, network mount",
        "fuse.unheard-of, bucket:prefix, network mount",
        "fuse.rclone, /some/folder, cloud mount",
        "fuse, pCloud.fs, cloud mount",
        "vboxsf, share, shared from another system",
        "9p, hostshare, shared from another system"
    })
    void remoteMountIsRefused(String type, String source, String words) {
        linux.mountInfo("30 20 0:5 / /mnt/my\\040disk rw - " + type + " " + source + " rw\n");

        assertThat(linux.examine("/mnt/my disk/recall").describe()).contains(words, type, "/mnt/my disk");
        assertThat(linux.examine("/mnt/my disk2/recall").isLocal()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "ext4, /dev/sdb1",
        "overlay, overlay",
        "bcachefs, /dev/sda:/dev/sdb",
        "zfs, tank/home",
        "fuseblk, /dev/sdc1",
        "fuse.mergerfs, disk1:disk2",
        "fuse.fuse-overlayfs, fuse-overlayfs",
        "fuse.gocryptfs, /home/dev/.vault",
        "fuse, /srv/bound"
    })
    void localMountRaisesNoAlarm(String type, String source) {
        linux.mountInfo("30 20 0:5 / /mnt/data rw - " + type + " " + source + " rw\n");

        assertThat(linux.examine("/mnt/data/recall").describe()).isEqualTo("local");
        assertThat(linux.examine("/mnt/c/recall").describe()).isEqualTo("local");
    }

    @Test
    void encryptedViewOfACloudFolderIsRefused() {
        linux.mountInfo("30 20 0:5 / /home/dev/vault rw - fuse.gocryptfs /home/dev/Dropbox/vault rw\n");

        assertThat(linux.examine("~/vault/recall").describe()).contains("view of /home/dev/Dropbox/vault");
    }

    @Test
    void mountOnTopDecides() {
        linux.mountInfo("""
                30 20 0:5 / /a rw - nfs nas:/a rw
                31 30 8:2 / /a/disk rw - xfs /dev/sdb rw
                32 20 8:3 / /b rw - xfs /dev/sdc rw
                33 32 0:6 / /b rw - nfs nas:/b rw
                34 20 8:4 / /c/hidden rw - xfs /dev/sdd rw
                35 20 0:7 / /c rw - nfs nas:/c rw
                not a mount line
                """);

        assertThat(linux.examine("/a/disk/x").isLocal()).isTrue();
        assertThat(linux.examine("/b/x").isLocal()).isFalse();
        assertThat(linux.examine("/c/hidden/x").isLocal()).isFalse();
    }

    @Test
    void tmpfsIsLocalButInMemory() {
        Placement placement =
                linux.mountInfo("30 20 0:5 / /tmp rw - tmpfs tmpfs rw\n").examine("/tmp/recall");

        assertThat(placement.isLocal()).isTrue();
        assertThat(placement.inMemory()).isTrue();
    }

    @Test
    void wslGoesByTheMountsTypeAndNotItsPlace() {
        wsl.mountInfo("""
                30 20 0:5 / /mnt/c rw - 9p C:\\134 rw,dirsync,aname=drvfs;path=C:\\;uid=1000
                31 20 0:6 / /d rw - drvfs D: rw
                32 20 0:7 / /mnt/e rw - virtiofs drvfsE0 rw
                33 20 0:8 / /mnt/wsl rw - tmpfs none rw
                34 33 8:48 / /mnt/wsl/PHYSICALDRIVE2 rw - ext4 /dev/sdd rw
                """);

        for (String drive : List.of("/mnt/c/Users/dev", "/d/recall", "/mnt/e")) {
            assertThat(wsl.examine(drive).describe()).contains("Windows drive under WSL");
        }
        assertThat(wsl.examine("/mnt/wsl/PHYSICALDRIVE2/recall").describe()).isEqualTo("local");
        assertThat(wsl.examine("/mnt/wsl/PHYSICALDRIVE2/recall").inMemory()).isFalse();
        assertThat(wsl.examine("/mnt/data").describe()).isEqualTo("local");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "~/Documents/recall",
                "~/desktop",
                "~/Downloads/a/b",
                "/Volumes/USB/recall",
                "/System/Volumes/Data/Users/dev/Documents/x"
            })
    void macosFencesOffWhatLinuxDoesNot(String path) {
        assertThat(mac.examine(path).risks()).containsExactly(Risk.FENCED_OFF);
        assertThat(linux.examine(path).isLocal()).isTrue();
    }

    @Test
    void macosCloudFoldersCarryEveryRisk() {
        mac.providedByICloud("~/Projects");

        for (String path :
                List.of("~/Library/CloudStorage/Box-Box/r", "~/Library/Mobile Documents/x", "~/Projects/a/r")) {
            assertThat(mac.examine(path).risks()).containsExactly(Risk.values());
        }
        assertThat(mac.examine("~/Library/Application Support/pibmo/recall").describe())
                .isEqualTo("local");
        assertThat(mac.examine("~/Documents-old/recall").describe()).isEqualTo("local");
    }

    @Test
    void macosMountWithoutTheLocalFlagIsRemoteWhateverItsType() {
        mac.mounted(
                new Mount("/", "apfs", "/dev/disk3s1s1", ""),
                new Mount("/Users/dev/mnt", "macfuse", "thing", Mount.NOT_LOCAL));

        assertThat(mac.examine("~/mnt/recall").describe()).contains("network mount (macfuse");
    }

    @Test
    void refusalGivesEachReasonAndOnlyTheRisksThatApply() throws IOException {
        linux.folder("~/Dropbox/.stfolder").mountInfo("30 20 0:5 / /nas rw - nfs nas:/x rw\n");

        assertThat(linux.examine("~/Dropbox/recall").refusal())
                .startsWith("REFUSED as the local dataset root: /home/dev/Dropbox/recall")
                .anyMatch(line -> line.contains("looks cloud-synced"))
                .anyMatch(line -> line.contains("Syncthing"))
                .anyMatch(line -> line.contains("placeholders"))
                .anyMatch(line -> line.contains("welcome as a second copy"))
                .anyMatch(line -> line.contains("--force"))
                .noneMatch(line -> line.contains("macOS"));
        assertThat(linux.examine("/nas/recall").risks()).containsExactly(Risk.REWRITTEN, Risk.OFFLINE);
    }
}
