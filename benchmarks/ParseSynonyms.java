import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene finds in a synonyms file. */
class ParseSynonyms {
  public static void main(String[] arguments) throws Exception {
    var parser = new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
      @Override
      public void add(CharsRef input, CharsRef output, boolean keepOriginal) {
        System.out.println(input + "\t" + output);
        super.add(input, output, keepOriginal);
      }
    };
    parser.parse(Files.newBufferedReader(Path.of(arguments[0])));
    parser.build();
  }
}
