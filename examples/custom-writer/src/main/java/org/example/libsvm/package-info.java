/** A Sluice writer for LIBSVM's text format. */
@NullMarked
package org.example.libsvm;

import org.jspecify.annotations.NullMarked;
