/* Copyright the ledger's authors. */
package com.example.ledger.app;

import com.example.ledger.reports.Statements;

import java.util.concurrent.ExecutionException;

public final class Main {
    private Main() {}

    public static void main(String[] accounts) throws ExecutionException, InterruptedException {
        try (Statements statements = new Statements()) {
            for (String account : accounts) {
                System.out.println(statements.render(account).get());
            }
        }
    }
}
