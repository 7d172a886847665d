/** Byte-level helpers shared by Sluice's hot paths. Not API: anything here may change in any release. */
@NullMarked
package io.sluice.support.bytes;

import org.jspecify.annotations.NullMarked;
