/** Operations on columns: building, gathering, casting and spelling. */
@NullMarked
package io.sluice.internal.data;

import org.jspecify.annotations.NullMarked;
