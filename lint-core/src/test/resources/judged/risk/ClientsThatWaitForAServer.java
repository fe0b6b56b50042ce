// Each client waits for its server, though no body shows it. Reactive calls, field mappers and a channel with one quick
// implementation do not.
import cn.hutool.http.HttpRequest;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.repository.CrudRepository;
import org.springframework.data.repository.reactive.ReactiveCrudRepository;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;
import redis.clients.jedis.JedisPool;

class ClientsThatWaitForAServer {
    @Mapper
    interface Users {
        String name(long id);

        default String label(long id) { return "user " + id; }
    }

    interface Orders {
        @Select("select count(*) from orders")
        int count();
    }

    interface Items extends BaseMapper<String> {}

    @org.mapstruct.Mapper
    interface Converter {
        String convert(Long id);
    }

    @FeignClient("stock")
    interface Stock {
        int left(String item);
    }

    interface Accounts extends CrudRepository<String, Long> {
        CompletableFuture<String> findByName(String name);
    }

    interface Events extends ReactiveCrudRepository<String, Long> {}

    interface Channel {
        void send();
    }

    class Slow implements Channel {
        public void send() { stock.left("x"); }
    }

    class Quick implements Channel {
        public void send() {}
    }

    Users users;
    Orders orders;
    Items items;
    Converter converter;
    Stock stock;
    Accounts accounts;
    Events events;
    Channel channel;
    StringRedisTemplate redis;
    JedisPool jedis;
    OkHttpClient ok;
    CloseableHttpClient apache;
    RestClient rest;
    WebClient web;

    void waits(List<Long> ids, Request request) {
        ids.parallelStream().map(users::name).count(); // expect: BlockingCommonPool
        ids.parallelStream().forEach(accounts::deleteById); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(orders::count); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> items.selectById(1)); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> stock.left("x")); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> redis.boundHashOps("k").get("f")); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> jedis.getResource().get("k")); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> ok.newCall(request).execute()); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> apache.execute(new HttpGet("/"))); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> HttpRequest.post("/").body("").execute()); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> rest.get().uri("/").retrieve().body(String.class)); // expect: BlockingCommonPool
        CompletableFuture.supplyAsync(() -> web.get().retrieve().bodyToMono(String.class).block()); // expect: BlockingCommonPool
    }

    void doesNotWait() {
        CompletableFuture.supplyAsync(() -> users.label(1));
        CompletableFuture.supplyAsync(() -> converter.convert(1L));
        CompletableFuture.supplyAsync(() -> accounts.findByName("x"));
        CompletableFuture.supplyAsync(() -> events.findById(1L));
        CompletableFuture.supplyAsync(() -> redis.opsForValue());
        CompletableFuture.supplyAsync(() -> rest.post().body("x"));
        CompletableFuture.supplyAsync(() -> web.get().retrieve().bodyToMono(String.class));
        CompletableFuture.supplyAsync(() -> web.get().exchange());
        CompletableFuture.runAsync(channel::send);
    }
}
