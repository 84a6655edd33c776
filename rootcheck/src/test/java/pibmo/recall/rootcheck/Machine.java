package pibmo.recall.rootcheck;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.host.Host;
import pibmo.recall.host.Kernel;
import pibmo.recall.host.Mount;
import pibmo.recall.host.MountTable;
import pibmo.recall.host.Platform;

/** A made-up machine of any platform: files in memory, and mounts as text. */
final class Machine implements Kernel {
    private static final String LINUX_DISK = "20 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n";

    private final FileSystem files = Jimfs.newFileSystem(Configuration.unix().toBuilder()
            .setAttributeViews("basic", "owner", "posix", "unix")
            .build());
    private final Platform platform;
    private final String home;
    private final Set<Path> fileProviderFolders = new HashSet<>();
    private MountTable mounts = MountTable.fromMountInfo(LINUX_DISK);
    private int userId;

    Machine(Platform platform) throws IOException {
        this.platform = platform;
        this.home = platform == Platform.MACOS ? "/Users/dev" : "/home/dev";
        userId = (Integer) Files.getAttribute(Files.createDirectories(path("~")), "unix:uid");
    }

    Host host() {
        return new Host(this, Map.of("HOME", home), files.getPath(home), Clock.systemUTC());
    }

    Path path(String typed) {
        return host().path(typed);
    }

    Placement examine(String typed) {
        return Guard.examine(host(), path(typed));
    }

    Machine folder(String typed) throws IOException {
        Files.createDirectories(path(typed));
        return this;
    }

    Machine file(String typed, String content) throws IOException {
        Files.createDirectories(path(typed).getParent());
        Files.writeString(path(typed), content);
        return this;
    }

    Machine link(String typed, String target) throws IOException {
        Files.createSymbolicLink(path(typed), files.getPath(target));
        return this;
    }

    Machine mountInfo(String lines) {
        mounts = MountTable.fromMountInfo(LINUX_DISK + lines);
        return this;
    }

    Machine mounted(Mount... all) {
        mounts = new MountTable(List.of(all));
        return this;
    }

    Machine providedByICloud(String typed) {
        fileProviderFolders.add(path(typed));
        return this;
    }

    void becomeAnotherUser() {
        userId++;
    }

    @Override
    public Platform platform() {
        return platform;
    }

    @Override
    public MountTable mounts() {
        return mounts;
    }

    @Override
    public int userId() {
        return userId;
    }

    @Override
    public String hostname() {
        return "laptop";
    }

    @Override
    public Optional<String> systemId() {
        return Optional.empty();
    }

    @Override
    public boolean isFileProviderFolder(Path folder) {
        return fileProviderFolders.contains(folder);
    }
}
