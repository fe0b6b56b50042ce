package dev.safepool.lint.library;

import java.util.List;

/** The containers and network libraries that call a project's code. */
final class Frameworks implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        for (String enterprise : List.of("javax.", "jakarta.")) {
            facts.type(enterprise + "enterprise.inject.Produces").is(AnnotationRole.BEAN, LifecycleRole.UNSCOPED);
            facts.type(enterprise + "enterprise.inject.Disposes").is(AnnotationRole.INJECTS);
            facts.types(enterprise, "inject.Named inject.Qualifier annotation.Resource")
                    .is(AnnotationRole.QUALIFIES);
            facts.type(enterprise + "ws.rs.Produces"); // It names a media type, and is listed to tell it from CDI's.

            facts.type(enterprise + "inject.Inject", enterprise + "annotation.Resource")
                    .is(AnnotationRole.INJECTS);
            facts.type(enterprise + "servlet.ReadListener").is(TypeRole.NETWORK_IO);
        }
        facts.type("com.google.inject.Provides", "dagger.Provides").is(AnnotationRole.BEAN, LifecycleRole.UNSCOPED);
        facts.type("com.google.inject.Inject").is(AnnotationRole.INJECTS);
        facts.types("com.google.inject.", "name.Named BindingAnnotation").is(AnnotationRole.QUALIFIES);

        facts.type("lombok.Cleanup").is(AnnotationRole.CLOSES);
        facts.type("lombok.Builder", "lombok.experimental.SuperBuilder").is(AnnotationRole.BINDS_PROPERTIES);
        // Whoever defines one of these, taking the field for unknown claims nothing.
        facts.types("*.", "Inject Value Parameter Option ConfigProperty NacosValue JsonProperty")
                .is(AnnotationRole.INJECTS);
        network(facts);
    }

    private static void network(Facts facts) {
        facts.type("io.netty.util.concurrent.DefaultThreadFactory")
                .extend(Types.THREAD_FACTORY)
                .is(TypeRole.USER_THREADS_UNLESS_TOLD);
        facts.type(
                        "io.netty.*",
                        "org.jboss.netty.*",
                        "org.apache.mina.*",
                        "org.apache.zookeeper.*",
                        "io.grpc.*",
                        "okhttp3.*",
                        "io.vertx.*",
                        "org.apache.kafka.clients.producer.*",
                        "org.apache.http.concurrent.*")
                .is(TypeRole.NETWORK_IO);
        facts.type(MethodPattern.ANYONE)
                .does(
                        "channelRead channelRead0 channelReadComplete channelActive channelInactive userEventTriggered"
                                + " exceptionCaught operationComplete messageReceived sessionOpened sessionClosed completed failed"
                                + " process processResult onNext onCompleted onResponse onFailure onMessage onCompletion onText"
                                + " onBinary onDataAvailable",
                        EffectRole.IO_CALLBACK);
    }
}
