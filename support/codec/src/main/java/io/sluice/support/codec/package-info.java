/** The compression codecs of every format, with exact sizes, limits and pooled contexts. Not API. */
@NullMarked
package io.sluice.support.codec;

import org.jspecify.annotations.NullMarked;
