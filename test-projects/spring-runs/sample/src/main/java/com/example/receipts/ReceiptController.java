package com.example.receipts;

import org.slf4j.MDC;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ReceiptController {
    private final Mailer mailer;

    ReceiptController(Mailer mailer) {
        this.mailer = mailer;
    }

    @PutMapping("/receipts/{id}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void accept(@PathVariable("id") int id, @RequestBody byte[] document) {
        try (MDC.MDCCloseable request = MDC.putCloseable("request", "request-" + id)) {
            mailer.send(id, document);
        }
    }
}
