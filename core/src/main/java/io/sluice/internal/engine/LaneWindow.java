package io.sluice.internal.engine;

/**
 * How many lanes a run has open, and what each is charged. It starts with one, so that a look at a few rows reads
 * little, and widens as pieces end. Pieces of many batches, such as large row groups, would only hold their buffers
 * while they wait, so those share the threads by column and page, and only the next is started, to fill the gap between them.
 */
final class LaneWindow {
    /** A lane stops reading when it has this much. */
    static final long BATCH_BYTES = 4 << 20;

    /** No sum of such charges overflows, whatever a file claims. */
    private static final long LARGEST_CHARGE = 1L << 40;

    private final int mostLanes;
    private int lanes = 1;
    private int fullBatchesOfPiece;
    private long largestBatchOfPiece;
    private volatile long largestRecentBatch;

    LaneWindow(int workers) {
        // Each thread but the caller's has one piece in hand and one done.
        mostLanes = 2 * workers - 1;
    }

    int lanes() {
        return lanes;
    }

    /** What a piece is charged: what it states, or a batch like those just seen and what that is decoded from. */
    long chargeFor(long statedBytes) {
        return Math.min(LARGEST_CHARGE, Math.max(statedBytes, 2 * largestRecentBatch));
    }

    /** Hears each batch, in order. */
    void took(long bytes, boolean hasBlocks, boolean endsPiece) {
        fullBatchesOfPiece += bytes >= BATCH_BYTES ? 1 : 0;
        largestBatchOfPiece = Math.max(largestBatchOfPiece, bytes);
        if (hasBlocks) {
            largestRecentBatch = largestBatchOfPiece;
        }
        if (fullBatchesOfPiece > 1) {
            lanes = Math.min(mostLanes, 2);
        } else if (endsPiece && (hasBlocks || fullBatchesOfPiece > 0)) {
            lanes = Math.min(mostLanes, 2 * lanes + 1);
        }
        if (endsPiece) {
            fullBatchesOfPiece = 0;
            largestBatchOfPiece = 0;
        }
    }
}
