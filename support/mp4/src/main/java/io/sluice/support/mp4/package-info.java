/** Reads the headers of MP4 and MOV files. Section numbers are those of ISO/IEC 14496-12. */
@NullMarked
package io.sluice.support.mp4;

import org.jspecify.annotations.NullMarked;
