/** What is added so that the viewer has something to show. Not API. */
@NullMarked
package io.sluice.writer.rerun.internal.view;

import org.jspecify.annotations.NullMarked;
