package org.example.app.closed;

/** A record in a package that the application's module does not open. */
public record Secret(long id) {}
