package pibmo.recall.installer.schedule;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.disk.DiskException;

/**
 * Installs and removes a recurring job in one of the system's schedulers. Adding one is a class, and a constant in
 * {@link SchedulerKind}.
 */
public interface Scheduler {
    /** The text of a file, or of a line in a table, and where it goes. */
    record Unit(String place, String text) {}

    /** What a scheduler says about the job. */
    sealed interface State {
        record Armed() implements State {}

        /** It will not fire, and installing again mends that unless there is a more direct command. */
        record Off(String reason, Optional<String> command) implements State {}

        /** There is reason to doubt that it fires, but no proof. */
        record Unsure(String reason, String remedy) implements State {}
    }

    /** Why it cannot be used here, if it cannot. */
    Optional<String> obstacle();

    /** Fails if the job cannot be expressed. Changes nothing, and works where the scheduler is absent. */
    List<Unit> units(Job job);

    /** Makes the job fire from now on, in place of any earlier one. A run that is under way is not harmed. */
    void install(Job job) throws DiskException;

    /** Returns what is left for the user to do, if the scheduler could not be reached. */
    Optional<String> uninstall() throws DiskException;

    /** The command that has the scheduler itself start one run now, if it has one. */
    Optional<List<String>> startCommand();

    /** Like {@link #startCommand}, but it ends a run that is under way where that one would leave it alone. */
    default Optional<List<String>> restartCommand() {
        return startCommand();
    }

    /** What the user should expect when a scheduled run first turns to a destination. */
    default Optional<String> noteOnDestination() {
        return Optional.empty();
    }

    State state();

    /** Whether the job, as the scheduler has it now, holds these words one after the other. */
    boolean jobHolds(String... words);

    /** Whether the units are, to the letter, what installing this job would write. */
    boolean isUnedited(Job job);

    /** What a user should know about this scheduler's habits. */
    List<String> notes();
}
