/** What the text readers share. Not API: anything here may change in any release. */
@NullMarked
package io.sluice.support.text;

import org.jspecify.annotations.NullMarked;
