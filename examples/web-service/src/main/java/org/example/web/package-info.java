/** A web service that takes an upload, and answers with Parquet or CSV. */
@NullMarked
package org.example.web;

import org.jspecify.annotations.NullMarked;
