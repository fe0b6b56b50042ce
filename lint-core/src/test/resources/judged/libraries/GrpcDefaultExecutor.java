// A server that is built without an executor starts a thread for each call that finds none idle.
import io.grpc.BindableService;
import io.grpc.Grpc;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerBuilder;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.util.concurrent.Executor;

// quiet: UnboundedQueue, UnnamedThreads, LeakedPool, UnclosedPool
class GrpcDefaultExecutor {
    private Server server;

    public void plain(BindableService service) throws Exception {
        server = ServerBuilder.forPort(8980).addService(service).build().start(); // expect: UnboundedThreads=error
    }

    public Server withCredentials() {
        return Grpc.newServerBuilderForPort(8980, InsecureServerCredentials.create()).build(); // expect: UnboundedThreads
    }

    public Server inSteps(BindableService service) {
        NettyServerBuilder builder = NettyServerBuilder.forPort(8980).maxInboundMessageSize(1_024); // expect: UnboundedThreads
        builder.addService(service);
        return builder.build();
    }

    public Server given(Executor executor, BindableService service) {
        return ServerBuilder.forPort(8980).addService(service).executor(executor).build();
    }

    public Server givenInSteps(Executor executor) {
        ServerBuilder<?> builder = ServerBuilder.forPort(8980);
        builder.executor(executor);
        return builder.build();
    }

    public Server direct() {
        return ServerBuilder.forPort(8980).directExecutor().build();
    }

    public Server customized(com.example.Customizer customizer) {
        ServerBuilder<?> builder = ServerBuilder.forPort(8980);
        customizer.customize(builder);
        return builder.build();
    }

    private static ServerBuilder<?> base() {
        return ServerBuilder.forPort(8980);
    }

    public Server finishedByCaller(Executor executor) {
        return base().executor(executor).build();
    }
}
