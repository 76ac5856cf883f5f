import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene finds in a synonyms file, behind a usual analyser chain. */
class ParseSynonyms {
  public static void main(String[] arguments) throws Exception {
    var chain = new StandardAnalyzer(EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
    var parser = new SolrSynonymParser(true, true, chain) {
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
