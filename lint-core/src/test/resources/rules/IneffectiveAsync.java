import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;

class IneffectiveAsync {
    interface Archive {
        @Async
        void store();
    }

    static class Mailer implements Archive {
        Mailer self;

        @Async private void sign() {} // expect: IneffectiveAsync
        @Async static void purge() {} // expect: IneffectiveAsync
        @Async final void seal() {} // expect: IneffectiveAsync
        @Async String subject() { return ""; } // expect: IneffectiveAsync
        @Async CompletableFuture<String> body() { return CompletableFuture.completedFuture(""); }
        @Async protected void send(String to) {}
        @Async void send() { send("all"); }
        @Override public final void store() {}

        void welcome(List<String> addresses) {
            sign();
            this.send(); // expect: IneffectiveAsync
            store(); // expect: IneffectiveAsync
            addresses.forEach(to -> send(to)); // expect: IneffectiveAsync
            self.send();
            self.store();
        }
    }

    @Async
    static class AllAsynchronous {
        public void first() { second(); helper(); }
        public void second() {}
        private void helper() {}
    }
}
