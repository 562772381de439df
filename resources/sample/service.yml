server:
  port: 8080
  shutdown: graceful

spring:
  application:
    name: {app}
  datasource:
    url: jdbc:postgresql://db.{env}.example.com/{app}
    hikari:
      maximum-pool-size: 10   # For each instance
  kafka:
    bootstrap-servers:
      - kafka-1.{env}.example.com:9092
      - kafka-2.{env}.example.com:9092

management:
  endpoints:
    web:
      exposure:
        include: health,prometheus

logging:
  level:
    root: INFO
