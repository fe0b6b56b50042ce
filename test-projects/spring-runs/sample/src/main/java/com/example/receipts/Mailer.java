package com.example.receipts;

import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

@Service
public class Mailer {
    private static final Logger log = LoggerFactory.getLogger(Mailer.class);

    private final AtomicLong bytesSent = new AtomicLong();

    @Async
    public void send(int id, byte[] document) {
        try {
            Thread.sleep(1_000); // A slow mail server.
            bytesSent.addAndGet(document.length);
            log.info("Sent receipt {}", id);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Scheduled(fixedDelay = 60_000)
    public void report() {
        log.info("Bytes sent so far: {}", bytesSent.get());
    }
}
