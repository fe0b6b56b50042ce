/* Copyright the ledger's authors. */
package com.example.ledger.reports;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

import org.jspecify.annotations.NullMarked;

import static java.util.Objects.requireNonNull;

@NullMarked
public final class Statements implements AutoCloseable {
    private final ExecutorService executor = Executors.newFixedThreadPool(2);

    public Future<String> render(String account) {
        requireNonNull(account);
        return executor.submit(() -> "Statement of " + account);
    }

    @Override
    public void close() {
        executor.shutdown();
    }
}
