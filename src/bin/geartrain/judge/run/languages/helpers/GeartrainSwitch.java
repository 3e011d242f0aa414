/** Stands after a source that holds many edits, and tells it which one to obey. */
final class GeartrainSwitch {
    static int number;
    private static long callsLeft;

    static {
        try {
            byte[] bytes = java.nio.file.Files.readAllBytes(java.nio.file.Paths.get("geartrain-edit"));
            java.lang.String[] numbers = new java.lang.String(bytes, "UTF-8").split(" ");
            number = java.lang.Integer.parseInt(numbers[0]);
            callsLeft = java.lang.Long.parseLong(numbers[1]);
        } catch (java.io.IOException unreadable) {
            throw new java.lang.Error(unreadable);
        }
    }

    private GeartrainSwitch() {}

    static int edit() {
        if (callsLeft-- <= 0) {
            throw new java.lang.Error("endless");
        }
        return number;
    }
}
