package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Row;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BeansTest {
    abstract static class Entity<K> {
        private K id;

        public K getId() {
            return id;
        }

        public void setId(K id) {
            this.id = id;
        }
    }

    public static class Stop {
        public String name;
        public float[] place;
    }

    public static class Trip extends Entity<Long> {
        private double baseFare;
        private boolean paid;
        private Instant start;
        private List<Stop> stops;
        private String note;
        private int version;

        public double getBaseFare() {
            return baseFare;
        }

        public Trip setBaseFare(double baseFare) {
            if (baseFare < 0) {
                throw new IllegalArgumentException("no fare is negative");
            }
            this.baseFare = baseFare;
            return this;
        }

        public boolean isPaid() {
            return paid;
        }

        public void setPaid(boolean paid) {
            this.paid = paid;
        }

        public Instant getStart() {
            return start;
        }

        public void setStart(Instant start) {
            this.start = start;
        }

        public void setStart(String start) {
            throw new AssertionError(start);
        }

        public List<Stop> getStops() {
            return stops;
        }

        public void setStops(List<Stop> stops) {
            this.stops = stops;
        }

        public Optional<String> getNote() {
            return Optional.ofNullable(note);
        }

        public void setNote(String note) {
            this.note = note;
        }

        public int getVersion() {
            return version;
        }

        public double getDoubleFare() {
            return 2 * baseFare;
        }
    }

    public static class Node {
        public Node next;
    }

    public static class Frozen {
        private final List<String> tags = new ArrayList<>();

        public List<String> getTags() {
            return tags;
        }
    }

    record Booking(Trip trip) {}

    private static Trip trip(int n) {
        Stop stop = new Stop();
        stop.name = "stop " + n;
        stop.place = new float[] {n, 0.5f};
        Trip trip = new Trip().setBaseFare(n / 4.0);
        trip.setId((long) n);
        trip.setPaid(n % 2 == 0);
        trip.setStart(Instant.ofEpochSecond(n, 7));
        trip.setStops(List.of(stop));
        trip.setNote(n % 3 == 0 ? null : "note");
        trip.version = n;
        return trip;
    }

    private static List<Trip> trips(int count) {
        return IntStream.range(0, count).mapToObj(BeansTest::trip).toList();
    }

    @Test
    void theClassGivesTheColumnsInTheOrderOfItsFields() {
        assertThat(Sluice.fromRows(Trip.class, List.of()).schema().fields())
                .extracting(field -> field.name() + " " + field.type().kind())
                .containsExactly(
                        "id INT64",
                        "baseFare FLOAT64",
                        "paid BOOLEAN",
                        "start TIMESTAMP",
                        "stops LIST",
                        "note STRING",
                        "version INT32");
    }

    @Test
    void beansReadBackEqual() {
        List<Trip> trips = trips(300);
        Pipeline table = Sluice.fromRows(trips);
        try (Stream<Trip> read = table.stream(Trip.class)) {
            assertThat(read.toList()).usingRecursiveComparison().isEqualTo(trips);
        }
        assertThat(table.take(2).get(1).as(Trip.class))
                .usingRecursiveComparison()
                .isEqualTo(trips.get(1));
    }

    @Test
    void aBeanNestsInARecord() {
        Row row = Sluice.fromRows(List.of(new Booking(trip(5)))).take(1).get(0);
        assertThat(row.getDouble("trip.baseFare")).isEqualTo(1.25);
        assertThat(row.as(Booking.class).trip().getStops().get(0).place).containsExactly(5, 0.5f);
        assertThat(row.get("trip", Trip.class).getId()).isEqualTo(5);
    }

    @Test
    void aCallbackMayRefillOneBean() {
        Stop shared = new Stop();
        List<Row> rows = Sluice.fromRows(List.of(Map.of("n", 1), Map.of("n", 2)))
                .map(row -> {
                    shared.name = "stop " + row.getInt("n");
                    return shared;
                })
                .take(2);
        assertThat(rows).extracting(row -> row.getString("name")).containsExactly("stop 1", "stop 2");
    }

    @Test
    void aSetterThatThrowsRefusesTheRow() {
        List<Trip> trips = trips(300);
        trips.get(299).baseFare = -1;
        try (var read = Sluice.fromRows(trips).stream(Trip.class)) {
            assertThatThrownBy(() -> read.forEach(trip -> {}))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("Trip refused a row")
                    .hasMessageContaining("no fare is negative");
        }
    }

    @Test
    void aChainIsStoredAndALoopIsRefused() {
        Node first = new Node();
        first.next = new Node();
        assertThat(Sluice.fromRows(List.of(first)).take(1).get(0)).hasToString("{\"next\":{\"next\":null}}");
        first.next.next = first;
        assertThatThrownBy(() -> Sluice.fromRows(List.of(first))).hasMessageContaining("refers back to itself");
    }

    @Test
    void whatWouldNotReadBackIsRefused() {
        assertThatThrownBy(() -> Sluice.fromRows(List.of(new Frozen())))
                .hasMessageContaining("'tags'")
                .hasMessageContaining("give it a setter");
        Row row = Sluice.fromRows(List.of(Map.of("time", 1L))).take(1).get(0);
        assertThatThrownBy(() -> row.as(Date.class))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("java.util.Date is neither a record nor a JavaBean");
    }

    /** With the getters that Lombok, Kotlin and Android Studio give such fields. */
    public static class Decorated {
        private boolean isActive;
        private String mName;
        private int _rank;

        public boolean isActive() {
            return isActive;
        }

        public String getName() {
            return mName;
        }

        public int getRank() {
            return _rank;
        }
    }

    @Test
    void aFieldThatIsNamedNearlyAsItsGetterIsNotLost() {
        Decorated bean = new Decorated();
        bean.isActive = true;
        bean.mName = "a";
        bean._rank = 3;
        Pipeline rows = Sluice.fromRows(Decorated.class, List.of(bean));

        assertThat(rows.materialize()).hasToString("[{\"active\":true,\"name\":\"a\",\"rank\":3}]");
        assertThat(rows.stream(Decorated.class))
                .singleElement()
                .usingRecursiveComparison()
                .isEqualTo(bean);
    }
}
