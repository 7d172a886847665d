package io.sluice.reader.mcap.internal.bag;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.reader.mcap.internal.sqlite.Journal;
import io.sluice.spi.Input;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Groups a request's files into recordings. */
public final class BagFinder {
    private static final int MOST_FILES_COMPARED = 6;

    private final ReadRequest request;
    private final Set<String> named;
    private final Optional<Boolean> joins;
    private final boolean allowsTruncated;
    private final Map<Input, Bag> bagByFile = new HashMap<>();

    private BagFinder(ReadRequest request, Optional<Boolean> joins, boolean allowsTruncated) {
        this.request = request;
        this.joins = joins;
        this.allowsTruncated = allowsTruncated;
        named = request.inputs().stream().map(Messages::location).collect(toSet());
    }

    /** Each recording stands where the first of its files did. One that is there in two containers counts once. */
    public static List<Bag> find(ReadRequest request) throws IOException {
        Optional<Boolean> joins = request.settings().find(McapOptions.JOIN_FILES);
        BagFinder finder = new BagFinder(request, joins, request.settings().get(McapOptions.ALLOW_TRUNCATED));
        List<Bag> bags = Copies.without(finder.findAll(), finder::isNamed, request.limits());
        return joins.orElse(false) ? joinedByFolder(bags) : bags;
    }

    /** Copies too, and what there is of a bag that lacks a file. */
    public static List<Bag> findAll(ReadRequest request, Optional<Boolean> joins) throws IOException {
        return new BagFinder(request, joins, /* allowsTruncated= */ true).findAll();
    }

    private static List<Bag> joinedByFolder(List<Bag> bags) {
        Map<String, Bag> byFolder = new LinkedHashMap<>();
        bags.forEach(bag -> byFolder.merge(FileNames.folderOf(bag.first()), bag, Bag::join));
        return List.copyOf(byFolder.values());
    }

    private List<Bag> findAll() throws IOException {
        Set<String> locations = request.files().stream().map(Input::location).collect(toSet());
        List<Input> files = request.files().stream()
                .filter(file ->
                        !FileNames.of(file.location()).equals(BagMetadata.NAME) && !Journal.isNamed(file.location()))
                // Compressing or reindexing a bag of ROS 1 keeps the old one under this name.
                .filter(file -> isNamed(file)
                        || !file.location().endsWith(".orig.bag")
                        || !locations.contains(file.location().replaceFirst("orig\\.bag$", "bag")))
                .toList();
        if (files.isEmpty()) {
            throw new OptionException(request.files().get(0).name() + " only describes a bag; name the bag's folder");
        }
        for (List<Input> neighbours : files.stream()
                .collect(groupingBy(
                        file -> List.of(FileNames.folderOf(file), FileNames.containerOf(file.location())),
                        LinkedHashMap::new,
                        toList()))
                .values()) {
            addFolder(neighbours);
        }
        Set<Bag> seen = Sets.newIdentityHashSet();
        List<Bag> bags = new ArrayList<>();
        for (Input file : files) {
            Bag bag = bagByFile.get(file);
            if (bag != null && seen.add(bag)) {
                bags.add(bag.withJournals(request));
            }
        }
        return bags;
    }

    private void add(Bag bag) {
        bag.files().forEach(file -> bagByFile.put(file, bag));
    }

    private boolean isNamed(Input file) {
        return named.contains(file.name()) || file.size() < 0;
    }

    /** Takes the files of one container in one folder. */
    private void addFolder(List<Input> files) throws IOException {
        Input first = files.get(0);
        if (!joins.orElse(true) || (files.size() == 1 && isNamed(first))) {
            files.forEach(file -> add(Bag.of(file)));
        } else if (joins.isPresent()) {
            Comparator<Input> byNumber = Comparator.comparingInt(file ->
                    FileNames.numbered(file).map(FileNames.Numbered::number).orElse(0));
            add(new Bag(withoutCopies(files).values().stream().sorted(byNumber).toList(), false, List.of()));
        } else {
            Optional<List<String>> listed = BagMetadata.in(
                            request.location(first.location()).parent(), request.limits())
                    .map(BagMetadata::files)
                    .filter(names -> names.stream()
                            .anyMatch(name -> FileNames.containerOf(name) == FileNames.containerOf(first.location())));
            if (listed.isPresent()) {
                addListed(listed.get(), files);
            } else {
                addByName(files);
            }
        }
    }

    /** By their plain names. Playing a compressed bag leaves decompressed copies beside its files, some of them cut. */
    private static Map<String, Input> withoutCopies(List<Input> files) {
        Map<String, Input> byName = new LinkedHashMap<>();
        files.forEach(file -> byName.merge(FileNames.plain(file.location()), file, (a, b) -> a.isSeekable() ? b : a));
        return byName;
    }

    private void addListed(List<String> listed, List<Input> files) {
        List<String> names = listed.stream().map(FileNames::plain).distinct().toList();
        Map<String, Input> chosen = withoutCopies(files);
        Set<String> strays = Sets.difference(chosen.keySet(), Set.copyOf(names));
        if (strays.size() < chosen.size() || !files.stream().allMatch(this::isNamed)) {
            addRuns(names, chosen, files.get(0));
        }
        for (String name : strays) {
            Input stray = requireNonNull(chosen.get(name));
            if (!isNamed(stray)) {
                throw new OptionException(
                        stray.name() + " lies in a bag whose metadata.yaml does not list it;"
                                + " name the files to read, or set joinFiles: true for one recording, false for one in each file");
            }
            add(Bag.of(stray));
        }
    }

    /** No episode crosses a file that is left out. */
    private void addRuns(List<String> names, Map<String, Input> chosen, Input neighbour) {
        List<String> warnings = new ArrayList<>();
        for (String name : names) {
            if (!chosen.containsKey(name) && isMissing(name, neighbour)) {
                String lack = "its bag lacks the file " + Messages.quote(name);
                if (!allowsTruncated) {
                    throw new DataException(lack + "; copy the bag again, or set allowTruncated to read the rest")
                            .at(neighbour.name());
                }
                warnings.add(lack + "; read the rest");
            }
        }
        List<Input> run = new ArrayList<>();
        for (int i = 0; i <= names.size(); i++) {
            Input file = i < names.size() ? chosen.get(names.get(i)) : null;
            if (file != null) {
                run.add(file);
            } else if (!run.isEmpty()) {
                add(new Bag(List.copyOf(run), true, List.copyOf(warnings)));
                run.clear();
                warnings.clear();
            }
        }
    }

    /** A file that is there, but not among the inputs, was left out by the user. */
    private boolean isMissing(String name, Input neighbour) {
        Location folder = request.location(neighbour.location()).parent();
        return folder.canList()
                && folder.child(name).find().isEmpty()
                && folder.child(name + ".zstd").find().isEmpty();
    }

    /** A recorder that was killed wrote no metadata. Yet {@code episode_0.mcap} and {@code episode_1.mcap} are two. */
    private void addByName(List<Input> files) throws IOException {
        Map<String, List<Input>> byStem = new LinkedHashMap<>();
        for (Input file : files) {
            FileNames.numbered(file)
                    .ifPresentOrElse(
                            name -> byStem.computeIfAbsent(name.stem(), unused -> new ArrayList<>())
                                    .add(file),
                            () -> add(Bag.of(file)));
        }
        for (Map.Entry<String, List<Input>> series : byStem.entrySet()) {
            addSeries(series.getKey(), withoutCopies(series.getValue()));
        }
    }

    private void addSeries(String stem, Map<String, Input> files) throws IOException {
        TreeMap<Integer, Input> byNumber = new TreeMap<>();
        files.values()
                .forEach(file ->
                        byNumber.put(FileNames.numbered(file).orElseThrow().number(), file));
        Input first = requireNonNull(byNumber.firstEntry()).getValue();
        List<Recording.Times> times = files.size() < 2 ? List.of() : timesOfRos(List.copyOf(byNumber.values()));
        boolean isNamedAsSplit = times.size() > 1 && stem.equals(FileNames.folderNameOf(first));
        long seamless = IntStream.range(1, times.size())
                .filter(i -> times.get(i).first() > times.get(i - 1).first()
                        && Math.abs(times.get(i).first() - times.get(i - 1).last()) <= Bag.SEAM)
                .count();
        boolean carriesOn = seamless > 0 && 2 * seamless >= times.size() - 1;
        if (isNamedAsSplit && carriesOn) {
            addRuns(
                    IntStream.rangeClosed(0, byNumber.lastKey())
                            .mapToObj(number -> stem + "_" + number
                                    + FileNames.numbered(first).orElseThrow().suffix())
                            .toList(),
                    files,
                    first);
        } else if (isNamedAsSplit || carriesOn) {
            throw new OptionException(first.name() + " and the files numbered after it could be one split bag, but no"
                    + " metadata.yaml says so; set joinFiles: true for one recording, false for one in each file");
        } else {
            files.values().forEach(file -> add(Bag.of(file)));
        }
    }

    /** The times of the first few files, or none if they are not of ROS. */
    private List<Recording.Times> timesOfRos(List<Input> files) throws IOException {
        List<Recording.Times> times = new ArrayList<>();
        for (Input file : files.subList(0, Math.min(files.size(), MOST_FILES_COMPARED))) {
            try (Splits one = Bag.of(file).withJournals(request).open(file)) {
                Recording recording = Recording.read(one, request.limits(), true, start -> false);
                if (!recording.channels().stream()
                        .allMatch(channel -> channel.encoding().matches("cdr|ros1"))) {
                    return List.of();
                }
                times.addAll(recording.times());
            } catch (DataException e) {
                throw e.at(file.name());
            }
        }
        return times;
    }
}
