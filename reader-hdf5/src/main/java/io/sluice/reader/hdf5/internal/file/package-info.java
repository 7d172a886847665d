/**
 * The structures of an HDF5 file. jhdf parses the superblock, dataspaces and filter lists. The rest is read here, where
 * jhdf 0.13 would misplace chunks, skip checksums, or fail a whole group for the sake of one member.
 */
@NullMarked
package io.sluice.reader.hdf5.internal.file;

import org.jspecify.annotations.NullMarked;
