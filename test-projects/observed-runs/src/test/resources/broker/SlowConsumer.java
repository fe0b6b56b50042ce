import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.apache.rocketmq.broker.BrokerController;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.*;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.BrokerConfig;
import org.apache.rocketmq.common.MQVersion;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.namesrv.NamesrvConfig;
import org.apache.rocketmq.common.topic.TopicValidator;
import org.apache.rocketmq.namesrv.NamesrvController;
import org.apache.rocketmq.remoting.netty.*;
import org.apache.rocketmq.remoting.protocol.RemotingCommand;
import org.apache.rocketmq.store.config.MessageStoreConfig;

/** A name server, a broker, a producer of 6,000 messages, and a consumer that takes 100 ms for each. */
public class SlowConsumer {
    private static final String LOOPBACK = "127.0.0.1";
    private static final String NAMES = LOOPBACK + ":9876";

    public static void main(String[] arguments) {
        try {
            run();
            System.exit(0);
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
    }

    private static void run() throws Exception {
        System.setProperty(RemotingCommand.REMOTING_VERSION_KEY, Integer.toString(MQVersion.CURRENT_VERSION));
        NamesrvController names = new NamesrvController(new NamesrvConfig(), listening(9876), new NettyClientConfig());
        names.initialize();
        names.start();

        BrokerConfig settings = new BrokerConfig();
        settings.setBrokerIP1(LOOPBACK);
        settings.setBrokerIP2(LOOPBACK);
        settings.setNamesrvAddr(NAMES);
        MessageStoreConfig store = new MessageStoreConfig();
        store.setMappedFileSizeCommitLog(16 << 20);
        BrokerController broker = new BrokerController(settings, listening(10911), new NettyClientConfig(), store);
        broker.initialize();
        broker.start();
        while (names.getRouteInfoManager().pickupTopicRouteData(TopicValidator.AUTO_CREATE_TOPIC_KEY_TOPIC) == null) {
            Thread.sleep(100);
        }

        DefaultMQProducer producer = new DefaultMQProducer("producers");
        producer.setNamesrvAddr(NAMES);
        producer.setSendMsgTimeout(30_000);
        producer.start();
        for (int i = 0; i < 6_000; i++) {
            producer.send(new Message("orders", new byte[64]));
        }

        CountDownLatch consumed = new CountDownLatch(1_000);
        DefaultMQPushConsumer consumer = new DefaultMQPushConsumer("consumers");
        consumer.setNamesrvAddr(NAMES);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.subscribe("orders", "*");
        consumer.registerMessageListener((MessageListenerConcurrently) (messages, context) -> {
            LockSupport.parkNanos(100_000_000);
            consumed.countDown();
            return ConsumeConcurrentlyStatus.CONSUME_SUCCESS;
        });
        consumer.start();
        consumed.await();
    }

    private static NettyServerConfig listening(int port) {
        NettyServerConfig server = new NettyServerConfig();
        server.setBindAddress(LOOPBACK);
        server.setListenPort(port);
        return server;
    }
}
