package io.sluice.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LaneWindowTest {
    private final LaneWindow window = new LaneWindow(5);

    private void endSmallPiece() {
        window.took(100, /* hasBlocks= */ true, /* endsPiece= */ true);
    }

    private void takeFullBatch() {
        window.took(LaneWindow.BATCH_BYTES, /* hasBlocks= */ true, /* endsPiece= */ false);
    }

    @Test
    void widensAsPiecesEndUpToTwoForEachThread() {
        List<Integer> lanes = new ArrayList<>();
        for (int piece = 0; piece < 5; piece++) {
            lanes.add(window.lanes());
            endSmallPiece();
        }
        assertThat(lanes).containsExactly(1, 3, 7, 9, 9);
    }

    @Test
    void anEmptyPieceDoesNotWidenIt() {
        window.took(0, /* hasBlocks= */ false, /* endsPiece= */ true);
        assertThat(window.lanes()).isEqualTo(1);
    }

    @Test
    void piecesOfManyBatchesGoTwoAtATime() {
        endSmallPiece();
        takeFullBatch();
        assertThat(window.lanes()).isEqualTo(3);
        takeFullBatch();
        endSmallPiece();
        assertThat(window.lanes()).isEqualTo(2);
        endSmallPiece();
        assertThat(window.lanes()).isEqualTo(5);
    }

    @Test
    void aPieceThatStatesTooLittleIsChargedLikeTheLast() {
        takeFullBatch();
        endSmallPiece();
        assertThat(window.chargeFor(0)).isEqualTo(2 * LaneWindow.BATCH_BYTES);
        endSmallPiece();
        assertThat(window.chargeFor(0)).isEqualTo(200);
        assertThat(window.chargeFor(5000)).isEqualTo(5000);
    }
}
