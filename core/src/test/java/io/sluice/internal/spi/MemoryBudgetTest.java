package io.sluice.internal.spi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    @Test
    void runsOverdrawItTogether() {
        MemoryBudget budget = new MemoryBudget(100);
        try (MemoryBudget.Account first = budget.open();
                MemoryBudget.Account second = budget.open()) {
            first.charge(60);
            second.charge(40);
            assertThat(budget.isOverdrawn()).isFalse();
            second.charge(1);
            assertThat(budget.isOverdrawn()).isTrue();
            first.refund(1);
            assertThat(budget.isOverdrawn()).isFalse();
        }
    }

    @Test
    void aClosedRunOwesNothing() {
        MemoryBudget budget = new MemoryBudget(100);
        try (MemoryBudget.Account account = budget.open()) {
            account.charge(500);
            assertThat(budget.isOverdrawn()).isTrue();
        }
        assertThat(budget.isOverdrawn()).isFalse();
    }
}
