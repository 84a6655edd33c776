package pibmo.recall.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Implements {@link Kernel} for macOS, through its C library. */
final class DarwinKernel implements Kernel {
    // The 64-bit struct statfs and the flags of sys/mount.h.
    private static final int STATFS_SIZE = 2168;
    private static final int FLAGS_OFFSET = 64;
    private static final int TYPE_OFFSET = 72;
    private static final int POINT_OFFSET = 88;
    private static final int SOURCE_OFFSET = 1112;
    private static final int MNT_LOCAL = 0x1000;
    private static final int MNT_NOWAIT = 2;

    @Override
    public Platform platform() {
        return Platform.MACOS;
    }

    @Override
    public MountTable mounts() {
        // getfsstat, because statfs on one path waits for that path's server.
        // On Intel the plain symbol fills the layout of before 64-bit inodes.
        Function getfsstat = Libc.function(com.sun.jna.Platform.isIntel() ? "getfsstat$INODE64" : "getfsstat");
        int count = getfsstat.invokeInt(new Object[] {null, 0, MNT_NOWAIT});
        byte[] structs = new byte[(Math.max(count, 0) + 8) * STATFS_SIZE];
        return decode(structs, getfsstat.invokeInt(new Object[] {structs, structs.length, MNT_NOWAIT}));
    }

    static MountTable decode(byte[] structs, int count) {
        ByteBuffer numbers = ByteBuffer.wrap(structs).order(ByteOrder.LITTLE_ENDIAN);
        List<Mount> mounts = new ArrayList<>();
        for (int start = 0; start < count * STATFS_SIZE; start += STATFS_SIZE) {
            boolean local = (numbers.getInt(start + FLAGS_OFFSET) & MNT_LOCAL) != 0;
            mounts.add(new Mount(
                    text(structs, start + POINT_OFFSET),
                    text(structs, start + TYPE_OFFSET),
                    text(structs, start + SOURCE_OFFSET),
                    local ? "" : Mount.NOT_LOCAL));
        }
        return new MountTable(mounts);
    }

    @Override
    public int userId() {
        return Libc.function("geteuid").invokeInt(new Object[0]);
    }

    @Override
    public String hostname() {
        byte[] name = new byte[256];
        Libc.function("gethostname").invokeInt(new Object[] {name, name.length - 1L});
        return text(name, 0);
    }

    @Override
    public Optional<String> systemId() {
        byte[] uuid = new byte[16];
        long[] fiveSeconds = {5, 0};
        return Libc.function("gethostuuid").invokeInt(new Object[] {uuid, fiveSeconds}) == 0
                ? Optional.of(HexFormat.of().formatHex(uuid))
                : Optional.empty();
    }

    @Override
    public boolean isFileProviderFolder(Path folder) {
        Object[] arguments = {folder.toString(), "com.apple.file-provider-domain-id", null, 0L, 0, 0};
        return Libc.function("getxattr").invokeLong(arguments) >= 0;
    }

    @Override
    public Optional<PlainFsync> plainFsync() {
        return Optional.of(Libc::fsync);
    }

    private static String text(byte[] bytes, int start) {
        int end = start;
        while (bytes[end] != 0) {
            end++;
        }
        return new String(bytes, start, end - start, UTF_8);
    }
}
