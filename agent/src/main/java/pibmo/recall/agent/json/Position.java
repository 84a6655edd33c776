package pibmo.recall.agent.json;

import com.fasterxml.jackson.core.JsonLocation;

/** Identifies a place in a document, counted from 1. */
record Position(int line, int column) {
    static final Position START = new Position(1, 1);

    static Position of(JsonLocation location) {
        return new Position(Math.max(1, location.getLineNr()), Math.max(1, location.getColumnNr()));
    }
}
