package pibmo.recall.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchHomeTest {
    @Test
    void accountsOwnHomeIsRefusedUnderAnySpelling(@TempDir Path temp) throws IOException {
        Path account = Path.of(System.getProperty("user.home"));
        assumeTrue(Files.isDirectory(account), "this account has no home");
        Path link = Files.createSymbolicLink(temp.resolve("link"), account);

        for (Path spelling : List.of(account, link, account.getRoot())) {
            assertThatThrownBy(() -> new ScratchHome(spelling)).hasMessageContaining("own home");
        }
        Files.delete(link);
    }
}
