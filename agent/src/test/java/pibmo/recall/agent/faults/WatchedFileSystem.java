package pibmo.recall.agent.faults;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The real file system, with a watcher that hears of every change before and after it is made. */
final class WatchedFileSystem extends FileSystem {
    /** A change to the disk. A rename has both of its paths. */
    record DiskCall(String call, List<Path> paths) {
        @Override
        public String toString() {
            return call + " " + paths.get(paths.size() - 1);
        }
    }

    interface Watcher {
        /** May fail the step. */
        void before(DiskCall step) throws IOException;

        default void after(DiskCall step) throws IOException {}
    }

    interface Call<T> {
        T run() throws IOException;
    }

    private final FileSystem real = FileSystems.getDefault();
    private final WatchedProvider provider = new WatchedProvider(this, real.provider());
    private final Watcher watcher;

    WatchedFileSystem(Watcher watcher) {
        this.watcher = watcher;
    }

    static Path unwrap(Path path) {
        return Proxy.isProxyClass(path.getClass()) ? ((Wrapper) Proxy.getInvocationHandler(path)).path : path;
    }

    Path wrap(Path path) {
        return (Path)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Path.class}, new Wrapper(path));
    }

    /** One at a time, whichever thread makes them. */
    synchronized <T> T step(String name, Call<T> call, Path... paths) throws IOException {
        DiskCall step = new DiskCall(
                name, Stream.of(paths).map(WatchedFileSystem::unwrap).toList());
        watcher.before(step);
        T result = call.run();
        watcher.after(step);
        return result;
    }

    private final class Wrapper implements InvocationHandler {
        private final Path path;

        Wrapper(Path path) {
            this.path = path;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            if (method.getName().equals("getFileSystem")) {
                return WatchedFileSystem.this;
            }
            Object[] plain = arguments == null
                    ? null
                    : Stream.of(arguments)
                            .map(one -> one instanceof Path other ? unwrap(other) : one)
                            .toArray();
            try {
                Object result = method.invoke(path, plain);
                return result instanceof Path other ? wrap(other) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }

    @Override
    public FileSystemProvider provider() {
        return provider;
    }

    @Override
    public Path getPath(String first, String... more) {
        return wrap(real.getPath(first, more));
    }

    @Override
    public void close() {}

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return real.getFileStores();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return real.supportedFileAttributeViews();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        return path -> real.getPathMatcher(pattern).matches(unwrap(path));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }
}
