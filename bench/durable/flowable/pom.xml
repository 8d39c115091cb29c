<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the libraries that FlowableBench.java runs on. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>quayside</groupId>
  <artifactId>flowable-bench</artifactId>
  <version>0</version>
  <prerequisites><maven>3.10</maven></prerequisites>
  <properties><maven.compiler.release>25</maven.compiler.release></properties>
  <dependencies>
    <dependency><groupId>org.flowable</groupId><artifactId>flowable-engine</artifactId><version>8.0.0</version></dependency>
    <dependency><groupId>org.postgresql</groupId><artifactId>postgresql</artifactId><version>42.7.15</version></dependency>
    <dependency><groupId>com.zaxxer</groupId><artifactId>HikariCP</artifactId><version>7.1.0</version></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-simple</artifactId><version>2.0.20</version></dependency>
  </dependencies>
</project>
