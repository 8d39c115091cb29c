// Flowable, embedded, under the closed loop of loop.mjs. It is called with no HTTP, which favours it.
// Arguments: JDBC_URL MODELS_FOLDER MODEL,... LEVEL,... SECONDS. Prints each model's phases as JSON.
import com.zaxxer.hikari.HikariDataSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.flowable.bpmn.model.ServiceTask;
import org.flowable.common.engine.api.delegate.event.*;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.common.engine.impl.persistence.StrongUuidGenerator;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import tools.jackson.databind.ObjectMapper;

public class FlowableBench {
  static final ExecutorService threads = Executors.newCachedThreadPool();
  // A command takes a second connection as it commits, so unbounded callers would deadlock the pool.
  static final ExecutorService callers = Executors.newFixedThreadPool(12);
  static final Map<String, CompletableFuture<Void>> endings = new ConcurrentHashMap<>();
  static ProcessEngine engine;

  static CompletableFuture<Void> endingOf(String instance) {
    return endings.computeIfAbsent(instance, id -> new CompletableFuture<>());
  }

  static class EndListener extends AbstractFlowableEventListener {
    EndListener() {
      setOnTransaction("COMMITTED");
    }

    @Override
    public void onEvent(FlowableEvent event) {
      endingOf(((FlowableEngineEvent) event).getProcessInstanceId()).complete(null);
    }

    @Override
    public boolean isFailOnException() {
      return true;
    }
  }

  static ProcessEngine startEngine(String url) {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setUsername("postgres");
    pool.setMaximumPoolSize(48);
    pool.setAutoCommit(false);
    JavaDelegate step = at -> at.setVariable("steps", at.getVariable("steps", Integer.class) + 1);
    // Branches that wrote one variable would conflict and be retried.
    JavaDelegate branch = at -> at.getVariable("steps", Integer.class);

    var settings = new StandaloneProcessEngineConfiguration();
    settings.setDataSource(pool);
    settings.setDatabaseSchemaUpdate("true");
    // As under Spring Boot. The default takes its ids from the database.
    settings.setIdGenerator(new StrongUuidGenerator());
    settings.setHistoryLevel(HistoryLevel.AUDIT);
    settings.setDisableIdmEngine(true);
    settings.setDisableEventRegistry(true);
    settings.setBeans(Map.of("step", step, "branch", branch));
    settings.setTypedEventListeners(Map.of("PROCESS_COMPLETED", List.of(new EndListener())));
    // A new job goes straight to the pool. One that is put back must not wait the default 10 s.
    settings.setAsyncExecutorActivate(true);
    settings.setAsyncExecutorCorePoolSize(8);
    settings.setAsyncExecutorMaxPoolSize(8);
    settings.setAsyncExecutorThreadPoolQueueSize(4096);
    settings.getAsyncExecutorConfiguration().setDefaultAsyncJobAcquireWaitTime(Duration.ofMillis(50));
    return settings.buildProcessEngine();
  }

  static void approveAll() {
    var tasks = engine.getTaskService();
    try {
      while (true) {
        var open = tasks.createTaskQuery().listPage(0, 200);
        var completions = open.stream().map(task -> Executors.callable(() -> tasks.complete(task.getId())));
        for (var completion : callers.invokeAll(completions.toList())) completion.get();
        if (open.isEmpty()) Thread.sleep(2);
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static Map<String, Number> phase(String model, int concurrency, double seconds) throws Exception {
    var latencies = Collections.synchronizedList(new ArrayList<Long>());
    long start = System.nanoTime();
    Callable<Void> client = () -> {
      while (System.nanoTime() - start < seconds * 1e9) {
        long begun = System.nanoTime();
        var id = callers.submit(() -> engine.getRuntimeService().startProcessInstanceByKey(model, Map.of("steps", 0))).get().getId();
        endingOf(id).get(2, TimeUnit.MINUTES);
        endings.remove(id);
        latencies.add(System.nanoTime() - begun);
      }
      return null;
    };
    for (var done : threads.invokeAll(Collections.nCopies(concurrency, client))) done.get();
    int count = latencies.size();
    double perSecond = Math.round(count * 1e11 / (System.nanoTime() - start)) / 100.0;
    Collections.sort(latencies);
    double p50 = Math.round(latencies.get((count - 1) / 2) / 1e4) / 100.0;
    Map<String, Number> result =
        new TreeMap<>(Map.of("concurrency", concurrency, "instances", count, "per_s", perSecond, "p50_ms", p50));
    System.err.println(model + " " + result);
    return result;
  }

  // History must show every step of every instance.
  static void checkHistory(String model) {
    var repository = engine.getRepositoryService();
    var definition = repository.createProcessDefinitionQuery().processDefinitionKey(model).singleResult().getId();
    int tasks = repository.getBpmnModel(definition).getMainProcess().findFlowElementsOfType(ServiceTask.class).size();
    var history = engine.getHistoryService();
    long instances = history.createHistoricProcessInstanceQuery().processDefinitionId(definition).finished().count();
    long steps = history.createHistoricActivityInstanceQuery().processDefinitionId(definition).activityType("serviceTask").count();
    if (steps != instances * tasks) throw new IllegalStateException(steps + " steps in " + instances + " instances");
  }

  static List<Map<String, Number>> measure(String model, String[] levels, double warmUp, double seconds) throws Exception {
    var clerk = new Thread(FlowableBench::approveAll);
    if (model.equals("approval")) clerk.start();
    phase(model, 16, warmUp);
    var phases = new ArrayList<Map<String, Number>>();
    for (var level : levels) phases.add(phase(model, Integer.parseInt(level), seconds));
    clerk.interrupt();
    checkHistory(model);
    return phases;
  }

  public static void main(String[] words) throws Exception {
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
      failure.printStackTrace();
      System.exit(1);
    });
    engine = startEngine(words[0]);
    var results = new LinkedHashMap<String, Object>();
    for (var model : words[2].split(",")) {
      var file = model + ".bpmn";
      engine.getRepositoryService().createDeployment().addBytes(file, Files.readAllBytes(Path.of(words[1], file))).deploy();
      double seconds = Double.parseDouble(words[4]);
      // The JIT compiler needs a long first warm-up.
      results.put(model, measure(model, words[3].split(","), seconds * (results.isEmpty() ? 6 : 1), seconds));
    }
    System.out.println(new ObjectMapper().writeValueAsString(results));
    System.exit(0);
  }
}
