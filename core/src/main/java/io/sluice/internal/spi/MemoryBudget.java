package io.sluice.internal.spi;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The bytes that work in flight may take. Nothing ever waits on it: a run goes on with its next piece in any case, and
 * starts later ones early only while the budget is not overdrawn. So runs cannot block each other. Thread-safe.
 */
public final class MemoryBudget {
    /** The rest of the heap is for the piece that must go on, the writer, the program and the collector. */
    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);

    private final long capacity;

    /** Weak, so that the charges of an abandoned cursor go when its memory does. */
    private final Set<Account> accounts = Collections.newSetFromMap(new WeakHashMap<>());

    public MemoryBudget(long capacity) {
        this.capacity = capacity;
    }

    /** The budget of all runs in this JVM. */
    public static MemoryBudget shared() {
        return SHARED;
    }

    public long capacity() {
        return capacity;
    }

    public synchronized Account open() {
        Account account = new Account();
        accounts.add(account);
        return account;
    }

    public synchronized boolean isOverdrawn() {
        long charged = 0;
        for (Account account : accounts) {
            charged += account.charged;
        }
        return charged > capacity;
    }

    /** What one run has in flight. */
    public final class Account implements AutoCloseable {
        private long charged;

        private Account() {}

        public void charge(long bytes) {
            synchronized (MemoryBudget.this) {
                charged += bytes;
            }
        }

        public void refund(long bytes) {
            charge(-bytes);
        }

        /** Refunds all that is left. */
        @Override
        public void close() {
            synchronized (MemoryBudget.this) {
                accounts.remove(this);
            }
        }
    }
}
