package dev.safepool.lint.library;

import static dev.safepool.lint.library.EffectRole.BLOCKS;

import java.util.List;

/** The clients of databases, caches and HTTP services whose calls wait for an answer. Reactive ones do not. */
final class RemoteClients implements LibraryModel {
    private static final String SPRING = "org.springframework.";
    private static final String DATA = SPRING + "data.";
    private static final String REDIS = DATA + "redis.core.";
    private static final String MYBATIS_PLUS = "com.baomidou.mybatisplus.";

    @Override
    public void describe(Facts facts) {
        sql(facts);
        repositories(facts);
        redis(facts);
        http(facts);
        files(facts);
        facts.types(SPRING + "mail.", "MailSender javamail.JavaMailSender javamail.JavaMailSenderImpl")
                .does("send", BLOCKS);
        facts.types("org.apache.kafka.clients.consumer.", "Consumer KafkaConsumer")
                .does("poll/1 commitSync", BLOCKS);
        facts.type("com.google.common.util.concurrent.RateLimiter").does("acquire", BLOCKS);
        facts.type(MethodPattern.ANY_LIBRARY)
                .does("toString hashCode equals getClass close getOperations getKey", EffectRole.STAYS_LOCAL);
        facts.type(
                        Types.FUTURE,
                        Types.COMPLETION_STAGE,
                        "*Future",
                        "reactor.*",
                        "io.reactivex.*",
                        "rx.*",
                        "org.reactivestreams.*")
                .is(TypeRole.DEFERRED_RESULT);
        facts.types("reactor.core.publisher.", "Mono Flux").does("block blockOptional blockFirst blockLast", BLOCKS);
    }

    private static void sql(Facts facts) {
        facts.types(
                        SPRING + "jdbc.core.",
                        "JdbcOperations JdbcTemplate namedparam.NamedParameterJdbcOperations namedparam.NamedParameterJdbcTemplate")
                .does("query* update batchUpdate execute call", BLOCKS)
                .does("update batchUpdate", EffectRole.WRITES_DATA);
        fluent(
                facts,
                SPRING + "jdbc.core.simple.JdbcClient",
                "sql",
                "StatementSpec",
                "update list set single optional listOfRows singleRow singleValue");
        for (String persistence : List.of("javax.persistence.", "jakarta.persistence.")) {
            facts.type(persistence + "EntityManager")
                    .extend()
                    .does("find flush refresh", BLOCKS)
                    .does("persist merge remove", EffectRole.WRITES_DATA)
                    .returns("createQuery createNamedQuery createNativeQuery", persistence + "Query");
            facts.types(persistence, "Query TypedQuery")
                    .extend()
                    .does("getResultList getResultStream getSingleResult executeUpdate", BLOCKS)
                    .returns("setParameter setMaxResults setFirstResult setHint", persistence + "Query");
        }
        facts.type("org.apache.ibatis.session.SqlSession", "org.mybatis.spring.SqlSessionTemplate")
                .does("select* insert update delete commit rollback", BLOCKS);
        facts.types("org.apache.ibatis.annotations.", "Mapper Select Insert Update Delete Param")
                .is(AnnotationRole.REMOTE);
        facts.type("org.mapstruct.Mapper"); // It only copies fields, and is listed to tell it from MyBatis's.
        facts.type(MYBATIS_PLUS + "core.mapper.BaseMapper")
                .is(TypeRole.REMOTE)
                .does("insert* update* delete*", EffectRole.WRITES_DATA);
        facts.types(MYBATIS_PLUS + "extension.service.", "IService impl.ServiceImpl")
                .does("save* remove* update/1+ updateById updateBatchById getById getOne list* page* count", BLOCKS);
    }

    private static void repositories(Facts facts) {
        facts.types(
                        DATA,
                        "repository.Repository repository.CrudRepository repository.PagingAndSortingRepository"
                                + " repository.ListCrudRepository repository.ListPagingAndSortingRepository jpa.repository.JpaRepository"
                                + " jpa.repository.JpaSpecificationExecutor mongodb.repository.MongoRepository")
                .is(TypeRole.REMOTE);
        facts.types(DATA, "repository.CrudRepository repository.ListCrudRepository jpa.repository.JpaRepository")
                .does("save* delete*", EffectRole.WRITES_DATA);
        facts.type(DATA + "repository.RepositoryDefinition").is(AnnotationRole.REMOTE);
        facts.types(DATA + "mongodb.core.", "MongoOperations MongoTemplate")
                .does(
                        "find* count/2+ exists aggregate save insertAll upsert updateFirst updateMulti remove/2+",
                        BLOCKS);
    }

    private static void redis(Facts facts) {
        Facts.TypeFacts templates = facts.types(REDIS, "RedisOperations RedisTemplate StringRedisTemplate")
                .extend()
                .does(
                        "execute* hasKey delete unlink keys scan rename expire expireAt getExpire persist convertAndSend",
                        BLOCKS);
        for (String kind : List.of("Value", "Hash", "List", "Set", "ZSet", "Geo", "Stream")) {
            String operations = REDIS + kind + "Operations";
            String bound = REDIS + "Bound" + kind + "Operations";
            templates.returns("opsFor" + kind, operations).returns("bound" + kind + "Ops", bound);
            facts.type(operations, bound).is(TypeRole.REMOTE);
        }
        String jedis = "redis.clients.jedis.";
        facts.types(jedis, "Jedis JedisCluster JedisPooled UnifiedJedis").is(TypeRole.REMOTE);
        facts.type(jedis + "JedisPool").extend().returns("getResource", jedis + "Jedis");
        facts.types("io.lettuce.core.", "api.sync.RedisCommands cluster.api.sync.RedisAdvancedClusterCommands")
                .is(TypeRole.REMOTE);
    }

    private static void http(Facts facts) {
        facts.types(SPRING + "web.client.", "RestOperations RestTemplate")
                .does(
                        "getFor* postFor* patchForObject headForHeaders optionsForAllow put delete exchange execute",
                        BLOCKS);
        fluent(
                facts,
                SPRING + "web.client.RestClient",
                "get head post put patch delete options method",
                "RequestBodySpec",
                "exchange");
        facts.type(SPRING + "web.client.RestClient.RequestBodySpec")
                .returns("retrieve", SPRING + "web.client.RestClient.ResponseSpec");
        facts.type(SPRING + "web.client.RestClient.ResponseSpec")
                .extend()
                .returns("onStatus", SPRING + "web.client.RestClient.ResponseSpec")
                .does("body toEntity toBodilessEntity", BLOCKS);
        facts.type(SPRING + "cloud.openfeign.FeignClient", "feign.RequestLine").is(AnnotationRole.REMOTE);
        facts.types(
                        SPRING + "web.service.annotation.",
                        "HttpExchange GetExchange PostExchange PutExchange PatchExchange DeleteExchange")
                .is(AnnotationRole.REMOTE);
        for (String client : List.of("javax.ws.rs.client.", "jakarta.ws.rs.client.")) {
            facts.types(client, "Client WebTarget")
                    .extend()
                    .returns("target path queryParam resolveTemplate", client + "WebTarget")
                    .returns("request", client + "Invocation.Builder");
            facts.types(client, "Invocation.Builder SyncInvoker")
                    .extend()
                    .returns("accept header headers cookie property", client + "Invocation.Builder")
                    .does("get put post delete head method", BLOCKS);
        }
        facts.type("okhttp3.OkHttpClient").extend().returns("newCall", "okhttp3.Call");
        facts.type("okhttp3.Call", "retrofit2.Call").does("execute", BLOCKS);
        facts.types(
                        "org.apache.",
                        "http.client.HttpClient http.impl.client.CloseableHttpClient"
                                + " hc.client5.http.classic.HttpClient hc.client5.http.impl.classic.CloseableHttpClient")
                .does("execute", BLOCKS);
        String request = "cn.hutool.http.HttpRequest";
        facts.type("cn.hutool.http.HttpUtil")
                .extend()
                .does("get post download*", BLOCKS)
                .returns("createRequest createGet createPost", request);
        facts.type(request)
                .extend()
                .returns("*", request)
                .returns("execute", "cn.hutool.http.HttpResponse")
                .does("execute", BLOCKS);
        fluent(
                facts,
                SPRING + "web.reactive.function.client.WebClient",
                "get head post put patch delete options method",
                "RequestBodySpec",
                "block blockOptional blockFirst blockLast");
    }

    /** A chain of calls from the client, whose many types are all taken for one. */
    private static void fluent(Facts facts, String client, String starts, String nestedType, String ends) {
        String chain = client + "." + nestedType;
        facts.type(client).extend().returns(starts, chain);
        facts.type(chain).extend().returns("*", chain).does(ends, BLOCKS);
    }

    private static void files(Facts facts) {
        facts.type("java.nio.file.Files")
                .does("readAllBytes readAllLines readString lines write writeString copy", EffectRole.TRANSFERS_FILE);
        facts.type("org.apache.commons.io.FileUtils")
                .does("readFileTo* readLines lineIterator write* copy*", EffectRole.TRANSFERS_FILE);
    }
}
