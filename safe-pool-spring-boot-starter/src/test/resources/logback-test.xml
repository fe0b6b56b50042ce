<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{0}: %msg%n%nopex</pattern>
    </encoder>
  </appender>
  <root level="OFF">
    <appender-ref ref="console"/>
  </root>
</configuration>
