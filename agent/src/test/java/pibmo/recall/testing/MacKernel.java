package pibmo.recall.testing;

import java.nio.file.Path;
import java.util.Optional;
import pibmo.recall.host.Host;
import pibmo.recall.host.Kernel;
import pibmo.recall.host.MountTable;
import pibmo.recall.host.PlainFsync;
import pibmo.recall.host.Platform;

/** This machine's kernel, but for the name of its platform and its plain {@code fsync}. */
public record MacKernel(Kernel real, PlainFsync fsync) implements Kernel {
    public MacKernel(PlainFsync fsync) {
        this(Host.ofThisProcess().kernel(), fsync);
    }

    @Override
    public Platform platform() {
        return Platform.MACOS;
    }

    @Override
    public Optional<PlainFsync> plainFsync() {
        return Optional.of(fsync);
    }

    @Override
    public MountTable mounts() {
        return real.mounts();
    }

    @Override
    public int userId() {
        return real.userId();
    }

    @Override
    public String hostname() {
        return real.hostname();
    }

    @Override
    public Optional<String> systemId() {
        return real.systemId();
    }

    @Override
    public boolean isFileProviderFolder(Path folder) {
        return false;
    }
}
