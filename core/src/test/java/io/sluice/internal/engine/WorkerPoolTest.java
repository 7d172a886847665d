package io.sluice.internal.engine;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sluice.spi.Workers;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkerPoolTest {
    @Test
    void waitingForTheDiskLeavesEveryWorkerFreeAndEndsWithThePool() {
        CountDownLatch bothWork = new CountDownLatch(2);
        Workers.Task<Thread> write;
        try (WorkerPool pool = new WorkerPool(2)) {
            write = pool.submitIo(() -> {
                awaitUninterruptibly(bothWork);
                return Thread.currentThread();
            });
            pool.forEach(2, index -> {
                bothWork.countDown();
                awaitUninterruptibly(bothWork);
            });
        }
        assertThat(write.join().isAlive()).isFalse();
    }

    @Test
    void oneWorkerMeansOneThread() {
        try (WorkerPool pool = new WorkerPool(1)) {
            assertThat(pool.submitIo(Thread::currentThread).join()).isSameAs(Thread.currentThread());
        }
    }

    @Test
    void aThreadThatWaitsInsideATaskTakesBackgroundWork() {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch helped = new CountDownLatch(1);
        try (WorkerPool pool = new WorkerPool(2)) {
            Workers.Task<Boolean> blocked = pool.submitBackground(() -> {
                started.countDown();
                return Uninterruptibles.awaitUninterruptibly(helped, 1, TimeUnit.MINUTES);
            });
            Uninterruptibles.awaitUninterruptibly(started);
            Workers.Task<Boolean> help = pool.submitBackground(() -> {
                helped.countDown();
                return true;
            });

            assertThat(pool.submit(blocked::join).join()).isTrue();
            assertThat(help.join()).isTrue();
        }
    }
}
