package io.sluice.benchmarks;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.FixedColumn;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times binding rows in memory to records and beans against the columns' own getters, by this thread's CPU time, and
 * fails if it costs over three times as much.
 */
public final class BindingCost {
    private static final int ROWS = 200_000;
    private static final int ROUNDS = 100;
    private static final double MOST = 3;

    /** One row. */
    public record Trip(long id, int passengers, double fare, double tip, String zone) {}

    /** The same as a bean. */
    public static final class TripBean {
        private long id;
        private int passengers;
        private double fare;
        private double tip;
        private String zone = "";

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public int getPassengers() {
            return passengers;
        }

        public void setPassengers(int passengers) {
            this.passengers = passengers;
        }

        public double getFare() {
            return fare;
        }

        public void setFare(double fare) {
            this.fare = fare;
        }

        public double getTip() {
            return tip;
        }

        public void setTip(double tip) {
            this.tip = tip;
        }

        public String getZone() {
            return zone;
        }

        public void setZone(String zone) {
            this.zone = zone;
        }
    }

    private BindingCost() {}

    public static void main(String[] args) {
        Pipeline trips = Sluice.fromRows(IntStream.range(0, ROWS)
                        .mapToObj(n -> new Trip(n, n % 6, n / 8.0, n % 16 / 4.0, "zone " + n % 250))
                        .toList())
                .workers(1);
        Map<String, ToLongFunction<Pipeline>> ways = new LinkedHashMap<>();
        ways.put("getters", BindingCost::byGetters);
        ways.put("stream(record)", BindingCost::byRecords);
        ways.put("stream(bean)", BindingCost::byBeans);
        ways.put("as(record)", BindingCost::byRows);

        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        long expected = byGetters(trips);
        Map<String, Long> best = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            ways.forEach((name, way) -> {
                long start = clock.getCurrentThreadCpuTime();
                if (way.applyAsLong(trips) != expected) {
                    throw new IllegalStateException(name + " read other values");
                }
                best.merge(name, clock.getCurrentThreadCpuTime() - start, Math::min);
            });
        }
        double getters = best.values().iterator().next();
        best.forEach((name, nanos) -> System.out.printf(
                Locale.ROOT, "%-15s %6.1f ns a row %5.2f times%n", name, nanos / (double) ROWS, nanos / getters));
        System.exit(best.values().stream().allMatch(nanos -> nanos <= MOST * getters) ? 0 : 1);
    }

    private static long sumOf(long id, long passengers, double fare, double tip, String zone) {
        return id + passengers + (long) (fare + tip) + zone.length();
    }

    private static long sumOf(Trip trip) {
        return sumOf(trip.id(), trip.passengers(), trip.fare(), trip.tip(), trip.zone());
    }

    private static long byGetters(Pipeline trips) {
        long sum = 0;
        try (Cursor<Block> blocks = trips.blocks()) {
            while (blocks.hasNext()) {
                Block block = blocks.next();
                FixedColumn ids = (FixedColumn) block.column("id");
                FixedColumn passengers = (FixedColumn) block.column("passengers");
                FixedColumn fares = (FixedColumn) block.column("fare");
                FixedColumn tips = (FixedColumn) block.column("tip");
                BytesColumn zones = (BytesColumn) block.column("zone");
                for (int row = 0; row < block.rowCount(); row++) {
                    sum += sumOf(
                            ids.getLong(row),
                            passengers.getLong(row),
                            fares.getDouble(row),
                            tips.getDouble(row),
                            zones.getString(row));
                }
            }
        }
        return sum;
    }

    private static long byRecords(Pipeline trips) {
        try (Stream<Trip> records = trips.stream(Trip.class)) {
            return records.mapToLong(BindingCost::sumOf).sum();
        }
    }

    private static long byBeans(Pipeline trips) {
        try (Stream<TripBean> beans = trips.stream(TripBean.class)) {
            return beans.mapToLong(trip ->
                            sumOf(trip.getId(), trip.getPassengers(), trip.getFare(), trip.getTip(), trip.getZone()))
                    .sum();
        }
    }

    private static long byRows(Pipeline trips) {
        long sum = 0;
        try (Cursor<Block> blocks = trips.blocks()) {
            while (blocks.hasNext()) {
                Block block = blocks.next();
                for (int row = 0; row < block.rowCount(); row++) {
                    sum += sumOf(block.row(row).as(Trip.class));
                }
            }
        }
        return sum;
    }
}
