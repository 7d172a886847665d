/** The commands. Their flags are promised to users; these classes are not. */
@NullMarked
package io.sluice.cli.internal;

import org.jspecify.annotations.NullMarked;
