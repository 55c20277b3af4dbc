import { END_TO_END, type ToolTable } from './tool.js';

const MAVEN = { label: 'Maven', files: 'pom.xml' };
const GRADLE = {
  label: 'Gradle',
  files: 'build.gradle build.gradle.kts settings.gradle settings.gradle.kts',
};

export const maven: ToolTable = {
  framework: {
    'spring-boot': {
      label: 'Spring Boot',
      packages: 'org.springframework.boot:*',
      imports: 'org.springframework',
      supersedes: 'spring jakarta-ee',
      platform: 'backend',
    },
    quarkus: {
      label: 'Quarkus',
      packages: 'io.quarkus:* io.quarkus.platform:*',
      imports: 'io.quarkus jakarta javax',
      supersedes: 'jakarta-ee vert.x',
      platform: 'backend',
    },
    micronaut: {
      label: 'Micronaut',
      packages: 'io.micronaut*',
      imports: 'io.micronaut',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    dropwizard: {
      label: 'Dropwizard',
      packages: 'io.dropwizard:*',
      imports: 'io.dropwizard',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    helidon: {
      label: 'Helidon',
      packages: 'io.helidon*',
      imports: 'io.helidon',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    spring: {
      label: 'Spring',
      packages: 'org.springframework:spring-web* org.springframework:spring-context',
      imports: 'org.springframework',
      supersedes: 'jakarta-ee',
      platform: 'backend',
    },
    'vert.x': { label: 'Vert.x', packages: 'io.vertx:*', imports: 'io.vertx', platform: 'backend' },
    javalin: {
      label: 'Javalin',
      packages: 'io.javalin:*',
      imports: 'io.javalin',
      platform: 'backend',
    },
    struts: {
      label: 'Struts',
      packages: 'org.apache.struts:*',
      imports: 'org.apache.struts2',
      platform: 'backend',
    },
    'jakarta-ee': {
      label: 'Jakarta EE',
      packages: 'jakarta.platform:* javax:javaee-*',
      imports: 'jakarta javax',
      platform: 'backend',
    },
    android: {
      label: 'Android',
      packages: 'com.android.application:* com.android.library:*',
      files: 'src/main/AndroidManifest.xml',
      imports: 'android androidx',
      platform: 'mobile',
    },
    javafx: { label: 'JavaFX', packages: 'org.openjfx*', imports: 'javafx', platform: 'desktop' },
  },
  buildTool: {
    maven: MAVEN,
    gradle: GRADLE,
    ant: { label: 'Ant', files: 'build.xml', weight: 0.5 },
  },
  testFramework: {
    junit: {
      label: 'JUnit',
      packages: 'org.junit* junit:junit *:spring-boot-starter-test *:quarkus-junit*',
      imports: 'org.junit junit.framework',
    },
    testng: { label: 'TestNG', packages: 'org.testng:*', imports: 'org.testng' },
    spock: { label: 'Spock', packages: 'org.spockframework:*' },
    cucumber: { label: 'Cucumber', packages: 'io.cucumber:*', weight: END_TO_END },
  },
  linter: {
    checkstyle: {
      label: 'Checkstyle',
      packages: '*:maven-checkstyle-plugin checkstyle:plugin',
      files: 'checkstyle.xml config/checkstyle/*.xml',
    },
    pmd: { label: 'PMD', packages: '*:maven-pmd-plugin pmd:plugin', weight: 0.9 },
    spotbugs: {
      label: 'SpotBugs',
      packages: '*:spotbugs-maven-plugin com.github.spotbugs:plugin',
      weight: 0.9,
    },
    'error prone': {
      label: 'Error Prone',
      packages: 'net.ltgt.errorprone:* *:error_prone_core',
      weight: 0.8,
    },
  },
  formatter: {
    spotless: { label: 'Spotless', packages: 'com.diffplug.spotless:*' },
    'spring-javaformat': { label: 'Spring Java Format', packages: 'io.spring.javaformat:*' },
    'google-java-format': {
      packages: '*:fmt-maven-plugin *google-java-format* *googlejavaformat*',
      commands: 'google-java-format',
    },
    'palantir-java-format': { packages: 'com.palantir.java-format:*' },
    'eclipse formatter': { label: 'Eclipse formatter', packages: '*:formatter-maven-plugin' },
    prettier: { label: 'Prettier', packages: '*:prettier-maven-plugin' },
  },
  packageManager: { maven: MAVEN, gradle: GRADLE },
};
