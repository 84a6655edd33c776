package pibmo.recall.rootcheck;

/** Lists what can go wrong with an archive that is not on a plain local disk. */
public enum Risk {
    FENCED_OFF("macOS privacy controls can fence the scheduler off, so runs fail although they work in a terminal"),
    EVICTED("files can be evicted to placeholders, which leaves their bytes on someone else's server"),
    REWRITTEN("another program or machine can rewrite files and leave conflict copies, which corrupts the archive"),
    OFFLINE("nothing is kept while the sync client is off or the mount is away");

    private final String description;

    Risk(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
