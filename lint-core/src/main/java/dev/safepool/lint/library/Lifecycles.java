package dev.safepool.lint.library;

import static dev.safepool.lint.library.LifecycleRole.ON_EVENT;
import static dev.safepool.lint.library.LifecycleRole.ON_MESSAGE;
import static dev.safepool.lint.library.LifecycleRole.ON_REQUEST;
import static dev.safepool.lint.library.LifecycleRole.ON_TIMER;
import static dev.safepool.lint.library.LifecycleRole.SETS_UP;

import java.util.List;

/** How objects are made, started and stopped, and where work comes into a program. */
final class Lifecycles implements LibraryModel {
    private static final String SPRING = "org.springframework.";

    @Override
    public void describe(Facts facts) {
        components(facts);
        startAndStop(facts);
        entryPoints(facts);
        eventLoops(facts);
    }

    private static void components(Facts facts) {
        facts.types(
                        SPRING,
                        "stereotype.Component stereotype.Service stereotype.Repository stereotype.Controller"
                                + " web.bind.annotation.RestController web.bind.annotation.ControllerAdvice"
                                + " web.bind.annotation.RestControllerAdvice context.annotation.Configuration"
                                + " boot.autoconfigure.SpringBootApplication boot.autoconfigure.AutoConfiguration")
                .is(LifecycleRole.COMPONENT);
        facts.types("*.", "Singleton ApplicationScoped DubboService WebListener WebServlet WebFilter")
                .is(LifecycleRole.COMPONENT);
        facts.type(SPRING + "context.annotation.Scope").is(LifecycleRole.NAMED_SCOPE);
        facts.types("*.", "RequestScope SessionScope RequestScoped SessionScoped StepScope JobScope RefreshScope")
                .is(LifecycleRole.SHORT_SCOPE);
    }

    private static void startAndStop(Facts facts) {
        for (String enterprise : List.of("javax.", "jakarta.")) {
            facts.type(enterprise + "annotation.PostConstruct").is(SETS_UP);
            facts.type(enterprise + "annotation.PreDestroy").is(LifecycleRole.STOPS);
        }
        facts.type("org.junit.jupiter.api.BeforeAll", "org.junit.BeforeClass", "org.testng.annotations.BeforeClass")
                .is(SETS_UP);
        facts.types(SPRING + "boot.", "ApplicationRunner CommandLineRunner").does("run/1", SETS_UP);
        facts.types(
                        "*.",
                        "ApplicationReadyEvent ApplicationStartedEvent ContextRefreshedEvent WebServerInitializedEvent StartupEvent")
                .is(LifecycleRole.START_UP_EVENT);
        facts.types("*.", "ContextClosedEvent ShutdownEvent").is(LifecycleRole.STOPS_APPLICATION);

        facts.type(MethodPattern.ANYONE)
                .does("afterPropertiesSet/0 afterSingletonsInstantiated/0 contextInitialized/1", SETS_UP)
                .does(
                        "start startup startUp init initialize doStart* doInit* onStart/0 serviceStart/0 serviceInit/1 open doOpen launch doLaunch boot bootstrap prepare setUp setup activate",
                        LifecycleRole.STARTS)
                .does(
                        "stop/0 close/0 closeAsync/0 shutdown shutDown/0 shutdownNow/0 shutdownGracefully destroy/0 destroyAll/0 dispose/0"
                                + " terminate/0 doStop/0 doClose/0 doDestroy/0 doShutdown/0 onStop/0 onDestroy serviceStop/0",
                        LifecycleRole.STOPS)
                .does("contextDestroyed/1", LifecycleRole.STOPS, LifecycleRole.STOPS_APPLICATION);
    }

    private static void entryPoints(Facts facts) {
        facts.types(
                        SPRING + "web.bind.annotation.",
                        "RequestMapping GetMapping PostMapping PutMapping DeleteMapping PatchMapping")
                .is(ON_REQUEST);
        for (String enterprise : List.of("javax.", "jakarta.")) {
            facts.types(enterprise + "ws.rs.", "GET POST PUT DELETE PATCH").is(ON_REQUEST);
            facts.type(enterprise + "websocket.OnMessage").is(ON_MESSAGE);
            facts.types(enterprise + "enterprise.event.", "Observes ObservesAsync")
                    .is(ON_EVENT);
        }
        facts.types(
                        "*.",
                        "KafkaListener KafkaHandler RabbitListener RabbitHandler JmsListener SqsListener StreamListener MessageMapping")
                .is(ON_MESSAGE);
        facts.types("*.", "EventListener TransactionalEventListener Subscribe").is(ON_EVENT);
        facts.types("*.", "Scheduled Schedule XxlJob").is(ON_TIMER);
        facts.type("java.util.TimerTask").does("run/0", ON_TIMER);
        facts.type("org.quartz.Job").does("execute/1", ON_TIMER);
        facts.type(MethodPattern.ANYONE)
                .does(
                        "doGet/2 doPost/2 doPut/2 doDelete/2 doFilter/3 doFilterInternal/3 preHandle/3 processRequest handleRequest",
                        ON_REQUEST)
                .does(
                        "channelRead/2 channelRead0/2 messageReceived onMessage handleMessage handleTextMessage consumeMessage",
                        ON_MESSAGE)
                .does("doFilter/3 doFilterInternal/3 preHandle/3", LifecycleRole.PRECEDES_REQUEST)
                .does("onEvent onApplicationEvent/1 initChannel/1", ON_EVENT)
                .does("executeInternal/1", ON_TIMER);
    }

    private static void eventLoops(Facts facts) {
        facts.type(
                        "*EventLoopGroup",
                        "*SocketChannelFactory",
                        "*DatagramChannelFactory",
                        "*.NioWorkerPool",
                        "*.Disruptor")
                .does(MethodPattern.CONSTRUCTOR, PoolRole.RUNS_EVENT_LOOPS);

        facts.type("com.lmax.disruptor.WorkerPool").does("start/1", PoolRole.RUNS_EVENT_LOOPS);
    }
}
