package io.sluice.reader.hdf5.internal.file;

import io.sluice.DataException;
import io.sluice.data.Type;
import java.util.function.Supplier;

/** What MATLAB and netCDF mean by the names and attributes that they write. */
public final class Conventions {
    private static final String MATLAB_CELLS = "/#refs#";
    private static final String ONLY_A_DIMENSION = "This is a netCDF dimension but not a netCDF variable";

    /** netCDF puts this before the name of a variable if a dimension has that name too. */
    private static final String NOT_A_COORDINATE = "_nc4_non_coord_";

    private Conventions() {}

    /** Whether it holds no values of its own: MATLAB's store of what cells point to, or a bare dimension of netCDF. */
    public static boolean isBookkeeping(Node node) {
        return node.path().equals(MATLAB_CELLS) || (node.isDataset() && isOnlyADimension(node));
    }

    private static boolean isOnlyADimension(Node node) {
        try {
            return textOf(node, "NAME").startsWith(ONLY_A_DIMENSION);
        } catch (DataException unreadable) {
            return false; // Attributes that nobody asked for must not keep the values from being read.
        }
    }

    /** The name that a member's writer knows it by. */
    public static String nameOf(String member) {
        return member.startsWith(NOT_A_COORDINATE) ? member.substring(NOT_A_COORDINATE.length()) : member;
    }

    /** The path at which netCDF stores a variable whose own name is a dimension's. */
    public static String displaced(String path) {
        int name = path.lastIndexOf('/') + 1;
        return path.substring(0, name) + NOT_A_COORDINATE + path.substring(name);
    }

    static String matlabClassOf(Node node) {
        return textOf(node, "MATLAB_class");
    }

    /** In place of an empty array, MATLAB stores the lengths of its axes. */
    static boolean isMatlabEmpty(Node node, Dataset stored) {
        return stored.rank() == 1
                && stored.datatype() instanceof AtomicDatatype numbers
                && numbers.type().equals(Type.UINT64)
                && textOf(node, "MATLAB_empty").equals("1");
    }

    private static String textOf(Node node, String attribute) {
        Supplier<Dataset> stored = node.attributes().get(attribute);
        return stored == null
                ? ""
                : Damage.guard(node.path(), () -> stored.get().value().text(0));
    }
}
