// A bootstrap never stops its event loops, so a client that keeps them only there leaks them on shutdown.
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;

public class LoopsLeftInNettyBootstrap {
    private final Bootstrap dialer = new Bootstrap();
    private volatile boolean open = true;

    public LoopsLeftInNettyBootstrap() {
        EventLoopGroup loops = new NioEventLoopGroup(4); // expect: UnclosedPool
        dialer.group(loops);
    }

    public void shutdown() {
        open = false;
    }
}

class StopsLoopsThroughBootstrap {
    private final Bootstrap dialer = new Bootstrap();

    StopsLoopsThroughBootstrap() {
        EventLoopGroup loops = new NioEventLoopGroup(4);
        dialer.group(loops);
    }

    public void shutdown() {
        dialer.config().group().shutdownGracefully();
    }
}
