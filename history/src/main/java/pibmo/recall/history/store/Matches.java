package pibmo.recall.history.store;

import java.util.Arrays;

/** Lists the texts that match something, in the order of their numbers, each with a strength from 0 to 1. */
public final class Matches {
    private int[] texts = new int[0];
    private float[] strengths = new float[0];
    private int size;

    /** Looks texts up in rising order. */
    public final class Walk {
        private int at;

        /** 0 for a text that does not match. */
        public float strengthOf(int text) {
            if (at < size && texts[at] < text) {
                int stride = 1;
                while (at + stride < size && texts[at + stride] < text) {
                    at += stride;
                    stride *= 2;
                }
                int place = Arrays.binarySearch(texts, at, Math.min(size, at + stride), text);
                at = place < 0 ? -place - 1 : place;
            }
            return at < size && texts[at] == text ? strengths[at] : 0;
        }
    }

    public int size() {
        return size;
    }

    public int text(int at) {
        return texts[at];
    }

    public float strength(int at) {
        return strengths[at];
    }

    public int[] texts() {
        return Arrays.copyOf(texts, size);
    }

    public Walk walk() {
        return new Walk();
    }

    /** The number of texts that both have. */
    public int sharedWith(Matches other) {
        Walk walk = other.walk();
        int shared = 0;
        for (int at = 0; at < size; at++) {
            shared += walk.strengthOf(texts[at]) > 0 ? 1 : 0;
        }
        return shared;
    }

    void add(int text, float strength) {
        if (size == texts.length) {
            texts = Arrays.copyOf(texts, 2 * size + 64);
            strengths = Arrays.copyOf(strengths, texts.length);
        }
        texts[size] = text;
        strengths[size++] = Math.min(1, strength);
    }
}
