// Label a Kotlin project's calls with the definitions that the compiler's front end resolves them to.
//
//     java -cp KOTLIN/lib/kotlin-compiler.jar LabelKotlin.java KOTLIN/lib PROJECT_FOLDER > NAME.jsonl
//
// The folder must hold only the code that is to be labelled. Calls that the compiler cannot resolve without the
// project's dependencies are left out, and so are operators, properties, and members that the compiler generates.

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import com.intellij.psi.PsiNameIdentifierOwner;
import com.intellij.psi.util.PsiTreeUtil;
import java.io.File;
import java.nio.file.Path;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.resolve.BindingContext;
import org.jetbrains.kotlin.resolve.DescriptorToSourceUtils;
import org.jetbrains.kotlin.resolve.DescriptorUtils;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.resolve.calls.model.VariableAsFunctionResolvedCall;

public class LabelKotlin {
  static Path root;

  public static void main(String[] arguments) {
    root = Path.of(arguments[1]).toAbsolutePath().normalize();
    var configuration = new CompilerConfiguration();
    configuration.put(CommonConfigurationKeys.MODULE_NAME, "labelled");
    configuration.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
    configuration.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
    for (String library : new String[] {"kotlin-stdlib.jar", "kotlin-reflect.jar"}) {
      JvmContentRootsKt.addJvmClasspathRoot(configuration, new File(arguments[0], library));
    }
    ContentRootsKt.addKotlinSourceRoot(configuration, root.toString());
    JvmContentRootsKt.addJavaSourceRoot(configuration, root.toFile());
    var environment = KotlinCoreEnvironment.createForProduction(
        Disposer.newDisposable(), configuration, EnvironmentConfigFiles.JVM_CONFIG_FILES);
    var project = environment.getProject();
    BindingContext bindings = TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
        project, environment.getSourceFiles(), new NoScopeRecordCliBindingTrace(project), configuration,
        environment::createPackagePartProvider).getBindingContext();
    for (KtFile file : environment.getSourceFiles()) {
      for (KtCallElement call : PsiTreeUtil.findChildrenOfType(file, KtCallElement.class)) {
        label(call, call.getCalleeExpression(), bindings);
      }
      for (KtBinaryExpression infix : PsiTreeUtil.findChildrenOfType(file, KtBinaryExpression.class)) {
        if (infix.getOperationToken().toString().equals("IDENTIFIER")) {
          label(infix, infix.getOperationReference(), bindings);
        }
      }
    }
    System.exit(0);
  }

  static void label(KtElement call, PsiElement callee, BindingContext bindings) {
    var resolved = CallUtilKt.getResolvedCall(call, bindings);
    if (callee == null || callee.getTextLength() == 0 || resolved == null || !resolved.getStatus().isSuccess()
        || resolved instanceof VariableAsFunctionResolvedCall
        || !(resolved.getResultingDescriptor() instanceof FunctionDescriptor function)) {
      return;
    }
    function = DescriptorUtils.unwrapFakeOverride(function).getOriginal();
    String name = function instanceof ConstructorDescriptor constructor
        ? constructor.getConstructedClass().getName().asString()
        : function.getName().asString();
    if (function.getKind() != CallableMemberDescriptor.Kind.DECLARATION) {
      return;
    }
    PsiElement declaration = DescriptorToSourceUtils.getSourceFromDescriptor(function);
    // A primary constructor is part of its class's heading.
    if (declaration instanceof KtPrimaryConstructor primary) {
      declaration = primary.getContainingClassOrObject();
    }
    String definition = "null";
    if (declaration != null && path(declaration).startsWith(root)) {
      PsiElement named = declaration instanceof KtSecondaryConstructor secondary
          ? secondary.getConstructorKeyword()
          : ((PsiNameIdentifierOwner) declaration).getNameIdentifier();
      definition = "[%s, \"%s\"]".formatted(place(named), name);
    }
    System.out.printf("[%s, \"%s\", %s]%n", place(callee), name, definition);
  }

  static Path path(PsiElement element) {
    return Path.of(element.getContainingFile().getVirtualFile().getPath());
  }

  static String place(PsiElement element) {
    String before = element.getContainingFile().getText().substring(0, element.getTextRange().getEndOffset());
    return "\"%s\", %d".formatted(root.relativize(path(element)), before.chars().filter(c -> c == '\n').count() + 1);
  }
}
