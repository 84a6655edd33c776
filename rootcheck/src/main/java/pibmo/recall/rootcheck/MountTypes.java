package pibmo.recall.rootcheck;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.host.Mount;
import pibmo.recall.host.Platform;

/** Tells which kinds of mount are not a local disk. A kind that is not known to be remote counts as local. */
public final class MountTypes {
    private static final Set<String> NETWORK = words("""
            nfs nfs4 cifs smb smb2 smb3 smbfs afpfs webdav davfs davfs2 ftp curlftpfs sshfs gvfsd-fuse kio-fuse
            afs kafs auristorfs coda ncp ncpfs ceph ceph-fuse glusterfs lustre gpfs beegfs fhgfs panfs pvfs2
            orangefs gfs gfs2 ocfs2 acfs ibrix snfs moosefs mfs lizardfs""");
    private static final Set<String> CLOUD = words("""
            rclone s3fs goofys geesefs mountpoint-s3 gcsfuse blobfuse blobfuse2 juicefs s3ql seaweedfs onedriver
            google-drive-ocamlfuse drivefs dfsfuse_dfs dbxfs pcloud pcloud.fs kbfs keybase seadrive megafs""");
    private static final Set<String> VIRTUAL_MACHINE_SHARE = words("9p virtiofs vboxsf vmhgfs vmhgfs-fuse prl_fs");

    /** These name their branches as {@code a:b}, which would pass for {@code host:path}. */
    private static final Set<String> UNIONS = words("mergerfs unionfs unionfs-fuse fuse-overlayfs");

    private static final Pattern SERVER = Pattern.compile("//.+|[^/]+:.*");

    private MountTypes() {}

    public static Optional<Concern> judge(Mount mount, Platform platform) {
        String kind = kindOf(mount);
        String details = " (" + mount.type() + " from " + mount.source() + ", mounted at " + mount.point() + ")";
        if (isWindowsDrive(mount, platform)) {
            return Optional.of(Concern.cloud("it is on a Windows drive under WSL" + details));
        }
        if (CLOUD.contains(kind)) {
            return Optional.of(Concern.cloud("it is on a cloud mount" + details));
        }
        // Some sandboxes boot from a share, and then there is nothing more local to offer.
        if (VIRTUAL_MACHINE_SHARE.contains(kind) && !mount.point().equals("/")) {
            return Optional.of(Concern.remote("it is on a folder shared from another system" + details));
        }
        boolean served = isFuse(mount)
                && !UNIONS.contains(kind)
                && SERVER.matcher(mount.source()).matches();
        if (NETWORK.contains(kind) || served || mount.options().equals(Mount.NOT_LOCAL)) {
            return Optional.of(Concern.remote("it is on a network mount" + details));
        }
        return Optional.empty();
    }

    static boolean isInMemory(Mount mount) {
        return List.of("tmpfs", "ramfs", "devtmpfs").contains(mount.type());
    }

    /** The folder behind a view such as gocryptfs, eCryptfs or bindfs. */
    static Optional<String> backingFolder(Mount mount) {
        boolean view = isFuse(mount) || mount.type().equals("ecryptfs");
        return Optional.of(mount.source())
                .filter(source -> view && source.startsWith("/") && !source.startsWith("/dev/"));
    }

    private static boolean isWindowsDrive(Mount mount, Platform platform) {
        // The first two need no platform test: a custom WSL kernel does not say that it is one.
        return mount.type().equals("drvfs")
                || (mount.type().equals("9p") && mount.options().contains("aname=drvfs"))
                || (mount.type().equals("virtiofs") && platform == Platform.WSL);
    }

    private static boolean isFuse(Mount mount) {
        return mount.type().equals("fuse") || mount.type().startsWith("fuse.");
    }

    /** A FUSE daemon names itself in the type ({@code fuse.rclone}) or in the source ({@code sshfs#host:}). */
    private static String kindOf(Mount mount) {
        String kind = mount.type().equals("fuse") ? mount.source().split("#", -1)[0] : mount.type();
        return (kind.startsWith("fuse.") ? kind.substring("fuse.".length()) : kind).toLowerCase(Locale.ROOT);
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }
}
